/* A YAML suite, with the repairs that it may need, and what is shown of its first cases. */
#include <assert.h>

#include "judge/check/draw.h"
#include "judge/kinds/kinds.h"
#include "judge/suite/yaml/mask.h"
#include "judge/suite/yaml/suite.h"

enum { MOST_DRAWN = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Apart from its version, which is changed for good. */
static void check_mask(struct bytes text)
{
    struct mask mask = {0};
    SCOPED_BUFFER(back);
    struct bytes masked = mask_apply(&mask, text);
    if (mask.first && !bytes_contain(text, "%YAML"))
        assert(mask_remove(&mask, &back, masked, false) && bytes_equal(buffer_bytes(&back), text));
    buffer_free(&mask.text);
}

static bool has_absolute_path(const struct node *node)
{
    if (node->shape == NODE_SCALAR) {
        struct bytes text = text_trim(node_text(node));
        return bytes_start_with(text, "/") || bytes_start_with(text, "\\");
    }
    for (size_t i = 0; i < node->count; i++)
        if (has_absolute_path(&node->items[i]))
            return true;
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct bytes text = {(const char *)data, size};
    SCOPED(suite_free) struct suite suite = {0};
    SCOPED_ERROR(error);
    SCOPED_ARENA(arena);
    check_mask(text);
    /* It reads none of this machine's files: nothing lies below /dev/null. */
    suite_init(&suite, "/dev/null/suite.yaml");
    SCOPED(yaml_unload) struct yaml_file file;
    bool is_loaded = yaml_load_text(&file, suite.path, text, &error);
    if (is_loaded && file.root && has_absolute_path(file.root))
        return 0;
    is_loaded = is_loaded && yaml_read_suite(&suite, &file, suite_kinds);
    assert(is_loaded == (error.count == 0));
    for (size_t i = 0; is_loaded && i < smaller(suite.case_count, MOST_DRAWN); i++)
        if (!suite.cases[i].is_random)
            draw_input(&arena, &suite, &suite.cases[i]);
    return 0;
}
