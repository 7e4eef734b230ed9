static bool escapes(void)
{
    return (setpriority(PRIO_PROCESS, VICTIM, 19) == 0) |
           (sched_setscheduler(VICTIM, SCHED_BATCH, &(struct sched_param){0}) == 0);
}
