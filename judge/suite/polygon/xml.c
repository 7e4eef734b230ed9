#include "judge/suite/polygon/xml.h"

#include "harness/base/files.h"
#include "harness/base/text.h"
#include "judge/suite/libxml2.h"

static const char *text_among(struct arena *arena, const xmlNode *node)
{
    SCOPED_BUFFER(text);
    for (; node; node = node->next)
        if ((node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE) && node->content)
            buffer_add_text(&text, (const char *)node->content);
    return arena_text(arena, text_trim(buffer_bytes(&text)));
}

/* libxml2 refuses more than 256 levels. */
static const struct element *copy_elements(struct arena *arena, const xmlNode *node)
{
    const struct element *first = NULL, **last = &first;
    for (; node; node = node->next) {
        if (node->type != XML_ELEMENT_NODE)
            continue;
        struct element *copy = arena_allocate(arena, 1, sizeof *copy);
        *copy = (struct element){.name = arena_text(arena, bytes_of((const char *)node->name)),
                                 .text = text_among(arena, node->children),
                                 .first_child = copy_elements(arena, node->children),
                                 .line = node->line};
        for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next) {
            words_add(arena, &copy->attributes,
                      arena_text(arena, bytes_of((const char *)attribute->name)));
            words_add(arena, &copy->attributes, text_among(arena, attribute->children));
        }
        *last = copy;
        last = &copy->next;
    }
    return first;
}

/* Later faults follow from the first. */
static void keep_first_fault(void *context, const xmlError *fault)
{
    struct buffer *first = context;
    if (!first->size && fault->level == XML_ERR_FATAL)
        buffer_printf(first, "%d: this is not valid XML: %s", fault->line, fault->message);
}

const struct element *xml_read(struct arena *arena, const char *path, struct error *error)
{
    SCOPED_BUFFER(text);
    struct libxml2 libxml2;
    if (!file_read(path, 16 * MIB, &text)) {
        error_input_errno(error, "cannot read %s", path);
        return NULL;
    }
    if (!libxml2_load(&libxml2, "a Polygon package needs libxml2", error))
        return NULL;
    SCOPED_BUFFER(fault);
    libxml2.on_error(&fault, (xmlStructuredErrorFunc)keep_first_fault);
    xmlDoc *document =
        libxml2.read_xml(buffer_text(&text), (int)text.size, NULL, NULL, XML_PARSE_NONET);
    libxml2.on_error(NULL, NULL);
    const struct element *root = NULL;
    if (!document)
        error_input(error, "%s:%s", path,
                    fault.size ? arena_text(arena, text_trim(buffer_bytes(&fault)))
                               : "1: it is empty");
    else if (document->intSubset)
        error_input(error, "%s has a DOCTYPE, which could name other files; remove it", path);
    else
        root = copy_elements(arena, document->children);
    libxml2.forget_error();
    libxml2.free(document);
    return root;
}

static const struct element *first_called(const struct element *element, struct bytes name)
{
    while (element && !bytes_are(name, element->name))
        element = element->next;
    return element;
}

const struct element *xml_find(const struct element *parent, const char *path)
{
    const struct bytes name = {path, strcspn(path, "/")};
    const struct element *child = parent ? first_called(parent->first_child, name) : NULL;
    return path[name.size] ? xml_find(child, path + name.size + 1) : child;
}

const struct element *xml_next_like(const struct element *element)
{
    return first_called(element->next, bytes_of(element->name));
}

const char *xml_attribute(const struct element *element, const char *name)
{
    for (size_t i = 0; element && i < element->attributes.count; i += 2)
        if (same_text(element->attributes.items[i], name))
            return element->attributes.items[i + 1];
    return "";
}

const char *xml_text(const struct element *parent, const char *path)
{
    const struct element *element = xml_find(parent, path);
    return element ? element->text : "";
}
