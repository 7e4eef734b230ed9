/* What travels between the grader and the driver. Numbers are in the machine's own byte order. */
#pragma once

#include <stdint.h>

/* A type is one of these inside zero or more levels of array. */
enum leaf {
    LEAF_VOID,
    LEAF_BOOL,
    LEAF_SIGNED,
    LEAF_UNSIGNED,
    LEAF_REAL,
    LEAF_CHAR, /* an array of these travels as one string */
    LEAF_STRING,
    LEAF_OBJECT, /* a design problem's handle, which never travels */
    /* Linked nodes, which travel as the lists that LeetCode prints. */
    LEAF_LIST,
    LEAF_TREE,
    LEAF_NARY_TREE,
    LEAF_GRAPH,
    LEAF_RANDOM_LIST,
    LEAF_NEXT_TREE,
    LEAF_MULTILEVEL_LIST,
    LEAF_COUNT,
    LEAF_FIRST_NODE = LEAF_LIST,
};

enum { MOST_ARGUMENTS = 32, MOST_ARRAY_LEVELS = 3 };

/* A value is a tag byte and what its comment says. An input is a list of calls, and a call is a
 * list of the function's number and its arguments. */
enum wire_tag {
    WIRE_NULL = 'n',
    WIRE_FALSE = 'f',
    WIRE_TRUE = 't',
    WIRE_SMALL = 'i',   /* int32_t */
    WIRE_INTEGER = 'q', /* int64_t */
    WIRE_LARGE = 'u',   /* uint64_t above INT64_MAX */
    WIRE_REAL = 'd',    /* double */
    WIRE_STRING = 's',  /* uint32_t, then that many bytes */
    WIRE_LIST = 'l',    /* uint32_t, then that many values */
};

/* A request to time calls has this tag in place of the input, then a timing_plan, then a list of
 * inputs. For each pass the reply has every call's answer, the nanoseconds that the calls took, and
 * those that the same loop takes with nothing to call. Last come the nanoseconds of the whole job.
 */
enum { WIRE_TIMING_PLAN = 'T' };

struct timing_plan {
    uint64_t seed; /* of the order of the inputs, and of where things lie in memory */
    uint32_t passes;
    uint8_t pools_arguments; /* they are restored for each pass, and so may not be freed */
    uint8_t times_each_call; /* and reads its result at once, as the next call may overwrite it */
    uint16_t may_repeat;     /* a runtime may make further passes, to warm its compiler up */
};

/* The reply is a series of frames: a kind byte, a uint32_t, and that many bytes. */
enum frame_kind {
    FRAME_VALUES = 'V',        /* joined together, these are one value for each call */
    FRAME_LAST_VALUES = 'L',   /* every call has returned */
    FRAME_MALFORMED = 'M',     /* words: why the result is no value at all */
    FRAME_UNCALLABLE = 'U',    /* words: why the candidate could not be called */
    FRAME_EXCEPTION = 'X',     /* words: FILE:LINE, and the exception that was not caught */
    FRAME_OUT_OF_MEMORY = 'O', /* the same, for a full heap */
    FRAME_NO_MODULE = 'N',     /* the same, for a library that is not installed */
    FRAME_CRASH = 'C',         /* struct crash_note */

    /* From a test's runner, all as text. It reports the test's end as an empty FRAME_LAST_VALUES.
     */
    FRAME_FAILURE = 'F',      /* FILE:LINE: and the words of an assertion that failed */
    FRAME_ASSERTION = 'A',    /* the same for C's assert, which then aborts */
    FRAME_SKIP = 'S',         /* why it skipped itself */
    FRAME_MISSING = 'D',      /* what it needed and the submission lacks */
    FRAME_SYNTAX_ERROR = 'Y', /* of a script that is compiled only as it is run */
    FRAME_TIMEOUT = 'T', /* its own limit in microseconds, under which it is to be started again */
    FRAME_PARAMETERS = 'P', /* how many it has */
    FRAME_DUE_ENDING = 'E', /* the signal and the status that it may now end with; or nothing */
};

enum { FRAME_HEADER_SIZE = 1 + sizeof(uint32_t) };

struct crash_note {
    uint32_t call; /* from 0 */
    uint16_t overflowed_stack;
    uint16_t had_returned; /* it was the reading of the result that crashed */
};
