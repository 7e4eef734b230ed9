#include "harness/compile/memo.h"

static void copy_product(struct product *to, const struct product *from)
{
    product_free(to);
    to->is_built = from->is_built;
    buffer_add_bytes(&to->content, buffer_bytes(&from->content));
    buffer_add_bytes(&to->dependencies, buffer_bytes(&from->dependencies));
}

static struct memo_entry *entry_for(struct memo *memo, const struct digest *key)
{
    for (size_t i = 0; i < COUNT_OF(memo->entries); i++)
        if (same_text(memo->entries[i].key.hex, key->hex))
            return &memo->entries[i];
    return NULL;
}

/* NULL if every entry is claimed. */
static struct memo_entry *least_used(struct memo *memo)
{
    struct memo_entry *least = NULL;
    for (struct memo_entry *entry = memo->entries; entry < memo->entries + COUNT_OF(memo->entries);
         entry++)
        if (!entry->is_claimed && (!least || entry->last_use < least->last_use))
            least = entry;
    return least;
}

static void keep(struct memo *memo, const struct digest *key, const struct product *product)
{
    pthread_mutex_lock(&memo->lock);
    struct memo_entry *entry = entry_for(memo, key);
    if (entry) {
        copy_product(&entry->product, product);
        entry->is_claimed = false;
    }
    pthread_cond_broadcast(&memo->fulfilled);
    pthread_mutex_unlock(&memo->lock);
}

bool memo_claim(struct memo *memo, const struct digest *key, struct product *product)
{
    struct memo_entry *entry = NULL;
    pthread_mutex_lock(&memo->lock);
    while ((entry = entry_for(memo, key)) && entry->is_claimed)
        pthread_cond_wait(&memo->fulfilled, &memo->lock);
    bool is_there = entry && entry->product.is_built;
    if (is_there)
        copy_product(product, &entry->product);
    /* What has failed once is likely to again, so nobody waits for that. */
    if (!entry && (entry = least_used(memo))) {
        product_free(&entry->product);
        entry->key = *key;
        entry->is_claimed = true;
    }
    if (entry)
        entry->last_use = ++memo->uses;
    pthread_mutex_unlock(&memo->lock);
    if (is_there || !cache_get(memo->cache, key, product))
        return !is_there;
    keep(memo, key, product);
    return false;
}

void memo_fulfil(struct memo *memo, const struct digest *key, const struct product *product)
{
    keep(memo, key, product);
    if (product->is_built)
        cache_put(memo->cache, key, product);
}

void memo_free(struct memo *memo)
{
    for (size_t i = 0; i < COUNT_OF(memo->entries); i++)
        product_free(&memo->entries[i].product);
}
