#include "judge/class/label.h"

#include <ctype.h>
#include <strings.h>

#include "harness/archive/entry.h"
#include "harness/base/text.h"

#define DIGITS "0123456789"
#define QUIZ_MARK "_question_"

static char *between(struct arena *arena, const char *start, const char *end)
{
    return arena_text(arena, (struct bytes){start, (size_t)(end - start)});
}

const char *label_for_moodle(struct arena *arena, const char *student, const char *id)
{
    SCOPED_BUFFER(name);
    buffer_add_replacing(&name, bytes_of(student), "_", " ");
    return arena_printf(arena, "%s_%s_assignsubmission_file_feedback.txt", buffer_text(&name), id);
}

/* Canvas takes the first two parts that are all digits for the user and the attachment, so a
 * group's number has to run into its name. */
const char *label_for_canvas(struct arena *arena, const struct label *label)
{
    SCOPED_BUFFER(name);
    if (!label->attachment || label->is_typed_in)
        return NULL;
    if (bytes_start_with(bytes_of(label->student), "anon_") &&
        same_text(label->student + 5, label->id))
        buffer_add_text(&name, "anon");
    else
        buffer_add_replacing(&name, bytes_of(label->student), "_", "");
    if (!buffer_text(&name)[strspn(buffer_text(&name), DIGITS)])
        buffer_add_text(&name, "student");
    return arena_printf(arena, "%s_%s_%ju_feedback.txt", name.data, label->id,
                        (uintmax_t)label->attachment);
}

/* The default group of team work has no number. */
static struct label name_and_number(struct arena *arena, const char *name, const char *end)
{
    char *student = between(arena, name, end), *last = strrchr(student, '_');
    struct label label = {.student = student, .file = "", .prefix = between(arena, name, end)};
    if (last && last > student && !last[1 + strspn(last + 1, DIGITS)]) {
        *last = '\0';
        label.id = last[1] ? last + 1 : NULL;
    }
    label.return_name = label_for_moodle(arena, label.student, label.id ? label.id : "");
    return label;
}

bool label_of_moodle(struct arena *arena, const char *name, struct label *label)
{
    static const char mark[] = "_assignsubmission_";
    const char *found = strstr(name, mark);
    if (!found || found == name)
        return false;
    const char *plugin = found + strlen(mark), *end = strchrnul(plugin, '_');
    *label = name_and_number(arena, name, found);
    label->file = end + (*end == '_');
    label->is_typed_in = bytes_start_with(bytes_of(plugin), "onlinetext");
    return true;
}

/* A full name has a space or is in another script, unlike the "student" of student_01. */
bool label_of_short_moodle(struct arena *arena, const char *name, struct label *label)
{
    *label = name_and_number(arena, name, name + strlen(name));
    struct bytes student = bytes_of(label->student);
    return label->id && (bytes_contain(student, " ") || text_length(student) < student.size);
}

/* What follows "123_", or NULL. */
static const char *after_number(const char *text)
{
    size_t digits = strspn(text, DIGITS);
    return digits && text[digits] == '_' ? text + digits + 1 : NULL;
}

static bool read_attachment(const char *rest, struct label *label)
{
    label->is_typed_in = same_text(rest, "text.html") || same_text(rest, "link.html");
    label->file = label->is_typed_in ? rest : after_number(rest);
    label->attachment = strtoull(rest, NULL, 10);
    return label->file && *label->file;
}

static bool read_anonymous(struct arena *arena, const char *name, struct label *label)
{
    *label = (struct label){.is_late = strncasecmp(name, "late_", 5) == 0};
    const char *start = name + (label->is_late ? 5 : 0);
    const char *end = bytes_start_with(bytes_of(start), "anon_") ? strchr(start + 5, '_') : NULL;
    if (!end)
        return false;
    label->student = between(arena, start, end);
    label->id = between(arena, start + 5, end);
    label->prefix = between(arena, name, end);
    return strcasecmp(label->id, "late") != 0 && read_attachment(end + 1, label);
}

/* byron_ada1815_question_55_90210_main.c, from a quiz. The id runs on from the name. */
static bool read_quiz(struct arena *arena, const char *name, const char *mark, struct label *label)
{
    const char *id = mark, *rest = after_number(mark + strlen(QUIZ_MARK));
    while (id > name && isdigit((unsigned char)id[-1]))
        id--;
    *label = (struct label){.id = between(arena, id, mark), .prefix = between(arena, name, mark)};
    label->student = name + strspn(name, "_-") < id ? between(arena, name, id) : label->id;
    return id < mark && rest && read_attachment(rest, label);
}

/* `end` is the underscore before the id. */
static bool read_from_id(struct arena *arena, const char *name, const char *end,
                         struct label *label)
{
    const char *rest = after_number(end + 1);
    if (!rest)
        return false;
    *label = (struct label){.id = between(arena, end + 1, rest - 1),
                            .prefix = between(arena, name, rest - 1),
                            .is_late = end - name >= 5 && strncasecmp(end - 5, "_late", 5) == 0};
    end -= label->is_late ? 5 : 0;
    label->student = end > name ? between(arena, name, end) : label->id;
    return read_attachment(rest, label);
}

bool label_of_canvas(struct arena *arena, const char *name, struct label *label)
{
    if (read_anonymous(arena, name, label))
        return true;
    const char *end = strchr(name, '_'), *rest = NULL, *quiz = strstr(name, QUIZ_MARK);
    while (end && !(rest = after_number(end + 1)))
        end = strchr(end + 1, '_');
    if (!end)
        return false;
    if (quiz && quiz < rest && read_quiz(arena, name, quiz, label))
        return true;
    /* The number ended a name, as in team_7_LATE_1817_90211_main.c. */
    if (strncasecmp(rest, "late_", 5) == 0)
        end = rest + 4;
    return read_from_id(arena, name, end, label);
}

bool label_of_numbered_group(struct arena *arena, const char *name, const struct label *usual,
                             struct label *label)
{
    const char *end = name + strlen(usual->prefix);
    bool has_plain_id =
        same_text(usual->prefix, arena_printf(arena, "%s_%s", usual->student, usual->id));
    return has_plain_id && usual->attachment && usual->file[0] != '0' &&
           read_from_id(arena, name, end, label);
}

struct label label_of_plain(struct arena *arena, const char *name, bool is_folder)
{
    const char *student = is_folder ? name : between(arena, name, entry_ending(name));
    return (struct label){.student = student, .file = is_folder ? "" : name, .prefix = name};
}

static bool ends_like(const char *start, const char *end, const char *shape)
{
    size_t size = strlen(shape);
    if ((size_t)(end - start) <= size)
        return false;
    for (const char *at = end - size; *shape; at++, shape++) {
        int byte = (unsigned char)*at;
        bool fits = *shape == 'x'   ? isxdigit(byte)
                    : *shape == '0' ? isdigit(byte)
                    : *shape == '1' ? isdigit(byte) && byte != '0'
                                    : byte == *shape;
        if (!fits)
            return false;
    }
    return true;
}

const char *label_without_suffix(struct arena *arena, const char *name)
{
    static const char *const shapes[] = {"-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx", "-1", "-10"};
    const char *ending = entry_ending(name);
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        if (ends_like(name, ending, shapes[i]))
            return arena_printf(arena, "%s%s", between(arena, name, ending - strlen(shapes[i])),
                                ending);
    return name;
}
