/* Look each number's partner up among those before it. uthash needs no #include. */
struct seen {
    int value;
    UT_hash_handle hh;
};

int** pairsWithSum(int* nums, int numsSize, int target, int* returnSize, int** returnColumnSizes)
{
    struct seen *table = NULL, *entries = calloc(numsSize, sizeof *entries);
    int** pairs = calloc(numsSize, sizeof *pairs);
    *returnColumnSizes = calloc(numsSize, sizeof(int));
    *returnSize = 0;
    for (int i = 0; i < numsSize; i++) {
        int wanted = target - nums[i];
        struct seen *partner, *entry = &entries[i];
        HASH_FIND_INT(table, &wanted, partner);
        if (partner) {
            int* pair = malloc(2 * sizeof *pair);
            pair[0] = nums[i];
            pair[1] = wanted;
            (*returnColumnSizes)[*returnSize] = 2;
            pairs[(*returnSize)++] = pair;
        }
        entry->value = nums[i];
        HASH_ADD_INT(table, value, entry);
    }
    HASH_CLEAR(hh, table);
    free(entries);
    return pairs;
}
