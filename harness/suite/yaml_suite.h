/* A suite from YAML. The parts of a suite have a file each; this is what they share. */
#pragma once

#include "harness/suite/suite.h"
#include "harness/suite/yaml_read.h"

struct suite_reader {
    struct yaml_file *file;
    struct suite *suite;
};

bool yaml_read_suite(struct suite *suite, struct yaml_file *file);

/* The keys that together say what is called; any but the first may be NULL. */
struct function_keys {
    const struct node *prototypes;
    const struct node *sizes;
    const struct node *result;
    const struct node *node;
    const struct node *cases;
};

bool yaml_read_functions(struct suite_reader *reader, const struct function_keys *keys);
bool yaml_read_constraints(struct suite_reader *reader, const struct node *node);
bool yaml_read_cases(struct suite_reader *reader, const struct node *node);

/* After the written cases. */
bool yaml_read_random(struct suite_reader *reader, const struct node *node);
