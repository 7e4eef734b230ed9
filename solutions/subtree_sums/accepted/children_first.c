/* Once both children hold their sums, a node only has to add them. */
struct TreeNode* subtreeSums(struct TreeNode* root)
{
    if (root && root->left)
        root->val += subtreeSums(root->left)->val;
    if (root && root->right)
        root->val += subtreeSums(root->right)->val;
    return root;
}
