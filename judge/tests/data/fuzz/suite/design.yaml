```yaml
functions:
	- Box* boxCreate(int* a, int aSize)
	- char* boxGet(Box* obj, struct ListNode* l)
	- void boxFree(Box* obj)
cases:
	- {calls: [Box, get], args: [[[1]], ["[2, 3]"]], expected: [null, a]}
```
