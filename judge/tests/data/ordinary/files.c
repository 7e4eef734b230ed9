#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

int main(void)
{
    int number = 0;
    assert(!fopen("kept", "r") && mkdir("folder", 0700) == 0);
    FILE *file = fopen("draft", "w+");
    assert(fputs("12", file) >= 0 && fclose(file) == 0 && rename("draft", "kept") == 0);
    assert(fscanf(fopen("kept", "r"), "%d", &number) == 1 && number == 12);
    assert(fopen("kept", "w") && fopen("folder/inner", "a") && remove("folder/inner") == 0);
    file = tmpfile();
    assert(fputc('x', file) == 'x' && fseek(file, 0, SEEK_SET) == 0 && fgetc(file) == 'x');
    assert(memcmp(mmap(NULL, 3, PROT_READ, MAP_SHARED, 0, 0), "41\n", 3) == 0);
    puts("ok");
}
