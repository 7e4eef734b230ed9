typedef struct { int total; } Tally;
Tally *tallyCreate(int start) { Tally *t = malloc(sizeof *t); t->total = start; return t; }
void tallyAdd(Tally *t, int value) { t->total += value; }
int tallyTotal(Tally *t) { return t->total; }
void tallyFree(Tally *t) { free(t); }
