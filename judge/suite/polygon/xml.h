/* problem.xml as a tree of our own, so that libxml2 is needed only while it is read. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/error.h"

struct element {
    const char *name;
    const char *text;        /* its own, trimmed */
    struct words attributes; /* names and values by turns */
    const struct element *first_child;
    const struct element *next;
    unsigned line;
};

/* A document type is refused, so no entity is ever expanded and nothing else is opened. */
const struct element *xml_read(struct arena *arena, const char *path, struct error *error);

/* These take NULL for an element that is not there. `path` is such as "assets/checker". */
const struct element *xml_find(const struct element *parent, const char *path);
const struct element *xml_next_like(const struct element *element);

/* Empty where there is none. */
const char *xml_attribute(const struct element *element, const char *name);
const char *xml_text(const struct element *parent, const char *path);

#define FOR_EACH_ELEMENT(each, parent, path)                            \
    for (const struct element *(each) = xml_find(parent, path); (each); \
         (each) = xml_next_like(each))
