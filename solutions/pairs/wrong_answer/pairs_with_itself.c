/* The inner loop starts one too early, so half of the target pairs with itself. */
int** pairsWithSum(int* nums, int numsSize, int target, int* returnSize, int** returnColumnSizes)
{
    static int storage[100][2], *pairs[100], sizes[100];
    int count = 0;
    for (int i = 0; i < numsSize; i++) {
        for (int j = i; j < numsSize; j++) {
            if (nums[i] + nums[j] == target) {
                pairs[count] = storage[count];
                pairs[count][0] = nums[i];
                pairs[count][1] = nums[j];
                sizes[count++] = 2;
            }
        }
    }
    *returnSize = count;
    *returnColumnSizes = sizes;
    return pairs;
}
