/* One pass of libyaml over a text, from its events to nodes. */
#pragma once

#include <yaml.h>

#include "harness/base/map.h"
#include "judge/suite/yaml/mask.h"
#include "judge/suite/yaml/tree.h"

struct parse {
    struct arena *arena;
    struct yaml_file *warned; /* or NULL */
    struct mask mask;
    struct bytes text; /* as libyaml gets it */
    yaml_parser_t parser;
    yaml_event_t event;
    const struct place *fixed_place; /* for every node of a document inside a scalar */
    struct map anchor_index;
    struct weighed *anchors;
    size_t anchor_count;
    uint64_t aliased_bytes;
    const char *problem;
    struct place problem_place;
};

void parse_start(struct parse *parse, struct arena *arena, struct bytes text);
void parse_end(struct parse *parse);

/* Documents with nothing in them, as a closing "---" makes, are passed over. */
bool parse_read_stream(struct parse *parse, const struct node **root);

/* Reports why parse_read_stream failed, and returns false. */
bool parse_report_syntax(struct yaml_file *file, const struct parse *parse);
