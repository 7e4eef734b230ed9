/* A benchmark's sample: one program that holds its own tests, and reports their end. */
#include "judge/check/judgement.h"
#include "judge/kinds/kinds.h"
#include "judge/suite/benchmark/imports.h"

/* How each language says that an assertion failed. Go says it on standard output. */
static bool failed_assertion(const struct run_result *run)
{
    const struct bytes errors = buffer_bytes(&run->outcome.errors);
    if (run->reply.state == REPLY_EXCEPTION)
        return bytes_contain(run->reply.words, "AssertionError");
    return !outcome_is_clean(&run->outcome) &&
           (bytes_contain(errors, "Assertion `") ||
            (bytes_contain(errors, "panicked at") && bytes_contain(errors, "assertion ")) ||
            (!errors.size && bytes_contain(buffer_bytes(&run->outcome.output.head), "--- FAIL")));
}

static void conclude(struct judgement *judgement, enum verdict verdict, struct bytes message)
{
    judgement->verdict = verdict;
    buffer_truncate(&judgement->message, 0);
    buffer_add_bytes(&judgement->message, message);
}

static void judge_whole(struct judgement *judgement, const struct suite *suite,
                        const struct test_case *test, const struct case_run *seen, const char *path)
{
    (void)test;
    const struct run_result *run = &seen->run;
    const struct reply *reply = &run->reply;
    const char *word = suite->samples->failing_word;
    SCOPED_BUFFER(lack);
    judge_ending(judgement, run, 0, path);
    if (judgement->verdict != VERDICT_AC && judgement->verdict != VERDICT_RE)
        return;
    buffer_add_bytes(&judgement->details, reply->test.assertion);
    if (reply->state == REPLY_EXCEPTION &&
        imports_explain_lack(suite->samples->imports, reply->words, &lack))
        conclude(judgement, VERDICT_JE, buffer_bytes(&lack));
    else if (reply->test.syntax_error.data)
        conclude(judgement, VERDICT_CE, reply->test.syntax_error);
    else if (reply->state == REPLY_MALFORMED)
        conclude(judgement, VERDICT_WA, reply->words);
    else if (judgement->verdict == VERDICT_RE && failed_assertion(run))
        conclude(judgement, VERDICT_WA,
                 reply->words.size ? reply->words : bytes_of("an assertion failed"));
    else if (judgement->verdict == VERDICT_AC && reply->state == REPLY_GARBAGE)
        conclude(judgement, VERDICT_RE,
                 bytes_of("threw an exception after the tests, or wrote to descriptor 3"));
    else if (judgement->verdict == VERDICT_AC && reply->state != REPLY_COMPLETE)
        conclude(judgement, VERDICT_RE, bytes_of("exited with status 0 before the tests ended"));
    else if (judgement->verdict == VERDICT_AC && word &&
             bytes_contain(buffer_bytes(&run->outcome.output.head), word))
        conclude(judgement, VERDICT_WA, bytes_of("printed that a test failed"));
}

/* No YAML file is of this kind, so kinds.c has no row for it. */
const struct suite_kind kind_sample = {
    .number = 4,
    .noun = "sample",
    .judge_whole = judge_whole,
};
