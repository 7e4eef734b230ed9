#define ll unsigned long long
typedef struct { int top; } MinStack;
enum colour { RED, BLACK = 2 };
MinStack* minStackCreate(void) { return 0; /* } */ }
static inline bool minStackPush(MinStack* obj, ll value, char* name) { return "\"}"[0] == '{'; }
struct ListNode* join(struct TreeNode* root, struct Node* node) __attribute__((cold));
#if 0
int old(a, b) int a; char *b; {}
#endif
