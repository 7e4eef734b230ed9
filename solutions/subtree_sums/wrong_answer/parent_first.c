/* Adds the children before they hold their sums, so grandchildren are left out. */
struct TreeNode* subtreeSums(struct TreeNode* root)
{
    if (!root)
        return NULL;
    root->val += (root->left ? root->left->val : 0) + (root->right ? root->right->val : 0);
    subtreeSums(root->left);
    subtreeSums(root->right);
    return root;
}
