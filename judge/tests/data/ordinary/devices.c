int main(void)
{
    int number = 0;
    char noise[8];
    assert(fscanf(fopen("/dev/stdin", "r"), "%d", &number) == 1 && number == 41);
    FILE *null = fopen("/dev/null", "w");
    assert(fputs("gone", null) >= 0 && fclose(null) == 0);
    assert(fgetc(fopen("/dev/null", "r")) == EOF);
    assert(fgetc(fopen("/dev/zero", "r")) == 0);
    assert(fread(noise, sizeof noise, 1, fopen("/dev/urandom", "r")) == 1);
    assert(fopen("/dev/stderr", "w"));
    fputs("ok\n", fopen("/dev/stdout", "w"));
}
