/* A teacher's sheet is refused or filled in, and filling it in changes no cell but the grades. */
#include "judge/class/adjustments.h"
#include "judge/class/gradebook.h"
#include "judge/tests/fuzz/input_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct case_info cases[] = {{.is_judged = true, .points = 249},
                                   {.is_judged = true, .points = 1}};
static struct case_result verdicts[] = {{.verdict = VERDICT_AC, .has_run = true},
                                        {.verdict = VERDICT_WA, .has_run = true}};

#define STUDENT(its_name, its_path, id)                                                  \
    {                                                                                    \
        .name = (its_name), .path = (its_path), .student_id = (id), .build = VERDICT_AC, \
        .build_message = "", .cases = verdicts                                           \
    }

static struct candidate_result students[] = {
    STUDENT("Ada Byron", "Ada Byron_1_assignsubmission_file", "1"),
    STUDENT("Alfa", "Alfa_2_assignsubmission_file", "2"),
    STUDENT("team", "team_7_18_*", "7"),
    STUDENT("Zoë.c", "Zoë.c", NULL),
};

PRINTF_LIKE(1) static void ignore(const char *format, ...)
{
    (void)format;
}

static void read_as_adjustments(struct suite_result roll, struct bytes sheet)
{
    SCOPED_ARENA(arena);
    SCOPED_ERROR(error);
    roll.candidates =
        arena_copy(&arena, roll.candidates, roll.candidate_count, sizeof *roll.candidates);
    bool is_read = adjustments_read(&arena, input_file(sheet), &roll, true, ignore, &error);
    assert(is_read == !error.count);
}

static const char *text_due(const struct sheet_row *row, size_t column)
{
    for (size_t i = 0; i < row->edit_count; i++)
        if (row->edits[i].column == column)
            return row->edits[i].text;
    return sheet_text(row, column);
}

static void compare(const struct sheet *before, const struct sheet *after)
{
    assert(before->row_count == after->row_count);
    for (size_t i = 0; i < before->row_count; i++) {
        const struct sheet_row *row = &before->rows[i];
        for (size_t column = 0; column < larger(row->count, after->rows[i].count); column++)
            assert(same_text(sheet_text(&after->rows[i], column), text_due(row, column)));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct suite_result suite = {.cases = cases,
                                       .case_count = COUNT_OF(cases),
                                       .candidates = students,
                                       .candidate_count = COUNT_OF(students)};
    SCOPED_ERROR(error);
    SCOPED_BUFFER(out);
    SCOPED(gradebook_free) struct gradebook book;
    read_as_adjustments(suite, (struct bytes){(const char *)data, size});
    if (!gradebook_open(&book, input_file((struct bytes){(const char *)data, size}), "Lab", NULL,
                        &error) ||
        !gradebook_join(&book, students, COUNT_OF(students), &error)) {
        assert(error.count);
        return 0;
    }
    size_t positions[COUNT_OF(students)];
    for (size_t i = 0; i < COUNT_OF(students); i++)
        positions[i] = i;
    gradebook_fill(
        &book,
        &(struct gradebook_filling){&suite, positions, .comments_on_all = true, .warn = ignore},
        &out);
    struct sheet again;
    /* The separator and the encoding are told from the content, which has changed. */
    if (sheet_read(&again, input_file(buffer_bytes(&out)), &error) &&
        again.separator == book.sheet.separator && same_text(again.encoding, book.sheet.encoding))
        compare(&book.sheet, &again);
    arena_free(&again.arena);
    return 0;
}
