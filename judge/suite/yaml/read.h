/* Reading a node as what is due there. A function that fails has reported the mistake; `what`
 * names the thing in that report. Given no node, a reader of values leaves the default in place. */
#pragma once

#include "judge/suite/yaml/number.h"
#include "judge/suite/yaml/tree.h"

/* Sets found[i] to the value of keys[i], or NULL. Unknown and repeated keys are mistakes. */
bool yaml_read_keys(struct yaml_file *file, const struct node *mapping, const char *what,
                    const struct words *keys, const struct node **found);

#define KEYS(array) (&(const struct words){(const char **)(array), COUNT_OF(array)})

/* The same into a struct that YAML_KEYS declares: it has a member for each key. */
typedef const struct node *value_of_key;
#define YAML_KEYS(tag, ...)       \
    struct tag {                  \
        value_of_key __VA_ARGS__; \
    };                            \
    static const char tag##_names[] = #__VA_ARGS__
bool yaml_read_members(struct yaml_file *file, const struct node *mapping, const char *what,
                       const char *names, void *found);
struct words yaml_key_names(struct yaml_file *file, const char *names);

/* The value of a key, or NULL. */
const struct node *yaml_find(const struct node *mapping, const char *key);

bool yaml_read_text(struct yaml_file *file, const struct node *node, const char *what,
                    struct bytes *text);
bool yaml_read_bool(struct yaml_file *file, const struct node *node, const char *what, bool *value);
bool yaml_read_number(struct yaml_file *file, const struct node *node, const char *what,
                      long double *number);
bool yaml_read_count(struct yaml_file *file, const struct node *node, const char *what,
                     uint64_t most, uint64_t *count);

/* Sets the position of the node's text among `choices`. */
bool yaml_read_choice(struct yaml_file *file, const struct node *node, const char *what,
                      const struct words *choices, size_t *choice);

/* A list of words, or one string that is split as a shell would. */
bool yaml_read_words(struct yaml_file *file, const struct node *node, const char *what,
                     struct arena *arena, struct words *words);

/* Reports "WHAT should be DUE, not ...". */
bool yaml_wrong_kind(struct yaml_file *file, const struct node *node, const char *what,
                     const char *due);

bool node_is_null(const struct node *node);
bool node_as_bool(const struct node *node, bool *value);
