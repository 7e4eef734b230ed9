/* A ring of the latest values, and their running total. */
typedef struct {
    int capacity;
    long long added, total;
    int values[];
} Window;

Window* windowCreate(int capacity)
{
    Window* obj = calloc(1, sizeof *obj + capacity * sizeof(int));
    obj->capacity = capacity;
    return obj;
}

void windowAdd(Window* obj, int value)
{
    int* oldest = &obj->values[obj->added++ % obj->capacity];
    obj->total += (long long)value - *oldest;
    *oldest = value;
}

double windowMean(Window* obj)
{
    return obj->added ? obj->total / fmin(obj->added, obj->capacity) : 0;
}

void windowFree(Window* obj)
{
    free(obj);
}
