/* Cases as a suite's author would type them. */
#pragma once

#include "judge/suite/kind.h"

enum case_layout {
    CASE_AS_ITEM,    /* "- name: ...", and so on below it */
    CASE_AS_MAPPING, /* the same without the dash, as yaml_read_lone_case takes it */
    CASE_ON_ONE_LINE,
};

/* A case without a name is written without one. `indent` is that of the dash. */
void yaml_write_case(struct buffer *out, const struct suite *suite, const struct test_case *test,
                     enum case_layout layout, size_t indent);

/* The steps of yaml_write_case, for the kinds of suite. */
struct case_writer {
    struct buffer *out;
    const struct suite *suite;
    bool on_one_line;
    size_t indent;      /* of the keys */
    bool has_key;       /* in the mapping that is open */
    bool has_more_keys; /* the case has keys besides its name, its group and the kind's own */
};

void yaml_write_key(struct case_writer *writer, const char *key);
void yaml_write_value(struct case_writer *writer, const char *key, const struct value *value,
                      struct type type);
void yaml_write_stream(struct case_writer *writer, const char *key, struct bytes text);

/* Bare if YAML would read it back so, and else in quotes. */
void yaml_write_text(struct buffer *out, struct bytes text);

/* Starts a case with its name and its group. */
struct case_writer yaml_start_case(struct buffer *out, const struct suite *suite,
                                   const struct test_case *test, enum case_layout layout,
                                   size_t indent);

/* In quotes, or as !!binary if it is not text. */
void yaml_write_quoted(struct buffer *out, struct bytes text);
void yaml_write_words(struct buffer *out, const struct words *words);

/* On one line, and so without its comments. */
void yaml_write_node(struct buffer *out, const struct node *node);

/* Adds the case at the end of the suite file's cases, and changes nothing else in the file. If the
 * result would not read as the same suite plus that case, the file is left alone. */
bool yaml_append_case(const struct suite *suite, const struct test_case *test, struct error *error);
