int** merge(int** rows, int rowsSize, int* rowsColSize, int* returnSize, int** returnColumnSizes);
int** merge(int** rows, int rowsRowSize, int rowsColSize, int** columnSizes, int* returnSize) {}
void fill(char*** cube, int cubeSize, int* cubeColSize, const double weights[], size_t weightsSize) {}
