/* The files of a test folder that its commands work on. A case gets only those that it names, so it
 * sees no other case, and pays for no large file of another's. */
#pragma once

#include "harness/base/map.h"
#include "judge/suite/suite.h"

struct material {
    const char *name;     /* below the folder; that of an empty folder ends in a slash */
    struct bytes content; /* once it is read */
    size_t latest_case;   /* that took it, from 1; 0 if none has */
    bool is_read;
    bool is_secret; /* an answer or a command: a case that names it finds an empty file */
};

struct materials {
    struct arena arena;
    struct suite *suite;
    const char *folder;
    const char *seen_as; /* the folder's name in a case's working folder */
    struct material *items;
    size_t count;
    struct map places; /* each file's index, and for each subfolder that of its first file */
    size_t case_number;
};

/* Free them even after a failure. */
bool materials_list(struct materials *materials, struct suite *suite, const char *folder,
                    struct error *error);
void materials_free(struct materials *materials);

/* Or NULL. */
struct material *materials_find(const struct materials *materials, const char *name);

/* The content lasts as long as the suite. */
bool materials_read(struct materials *materials, struct material *material, struct error *error);

/* Adds what the commands name, and what those files name in turn, as a script does. */
bool materials_give(struct materials *materials, const char *commands, struct named_files *files,
                    struct error *error);
