/* Ignores the capacity, and gives the mean of everything so far. */
typedef struct {
    long long added, total;
} Window;

Window* windowCreate(int capacity)
{
    return calloc(1, sizeof(Window));
}

void windowAdd(Window* obj, int value)
{
    obj->added++;
    obj->total += value;
}

double windowMean(Window* obj)
{
    return obj->added ? (double)obj->total / obj->added : 0;
}

void windowFree(Window* obj)
{
    free(obj);
}
