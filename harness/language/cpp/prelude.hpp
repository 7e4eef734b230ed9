// What the problem's site includes for a C++ solution, and the conversions between a method's own
// types and the arrays of the driver in C. There, every item but a character takes eight bytes.
#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <iomanip>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>
#if __cplusplus >= 202002L
#include <bit>
#include <ranges>
#endif

#include "rookjudge-driver.hpp"

using namespace std;

#define ROOKJUDGE_DEFINE_LIST                                                \
    struct ListNode {                                                        \
        int val;                                                             \
        ListNode *next;                                                      \
        ListNode(int x = 0, ListNode *after = nullptr) : val(x), next(after) \
        {                                                                    \
        }                                                                    \
    }

#define ROOKJUDGE_DEFINE_TREE                                             \
    struct TreeNode {                                                     \
        int val;                                                          \
        TreeNode *left, *right;                                           \
        TreeNode(int x = 0, TreeNode *l = nullptr, TreeNode *r = nullptr) \
            : val(x), left(l), right(r)                                   \
        {                                                                 \
        }                                                                 \
    }

namespace rookjudge
{

using slot = rookjudge_slot;

// As in wire_format.h.
enum { BOOL = 1, REAL = 4, CHAR = 5, STRING = 6, LIST = 8, TREE = 9 };

template <class T> using kept = conditional_t<is_void_v<T>, char, decay_t<T>>;

// A result has no inner sizes until it is stored, so they hold the call's state till then.
inline void keep(slot *slots, void *state)
{
    slots->inner_sizes = static_cast<int **>(state);
}

template <class State> State *kept_in(slot *slots)
{
    return reinterpret_cast<State *>(slots->inner_sizes);
}

template <int Leaf, int Depth, class Node = void> constexpr rookjudge_shape shape()
{
    if constexpr (Leaf == LIST)
        return {Leaf,
                Depth,
                sizeof(Node),
                sizeof(Node::val),
                {offsetof(Node, val), offsetof(Node, next)}};
    else if constexpr (Leaf == TREE)
        return {Leaf,
                Depth,
                sizeof(Node),
                sizeof(Node::val),
                {offsetof(Node, val), offsetof(Node, left), offsetof(Node, right)}};
    else
        return {Leaf, Depth, Leaf == CHAR ? 1U : 8U, 0, {}};
}

template <int Leaf, int Levels, class T> ROOKJUDGE_COLD void load(T &out, const slot &from)
{
    if constexpr ((Leaf == CHAR && Levels == 1) || (Leaf == STRING && Levels == 0)) {
        const char *text = static_cast<const char *>(from.as.pointer);
        out.assign(text, text + (Leaf == CHAR ? from.count : strlen(text)));
    } else if constexpr (Levels > 0) {
        out = T(from.count);
        for (long long i = 0; i < from.count; i++) {
            slot item = {{static_cast<long long *>(from.as.pointer)[i]},
                         Levels > 1 ? from.column_sizes[i] : 0,
                         Levels > 2 ? from.inner_sizes[i] : nullptr,
                         nullptr};
            if constexpr (Levels == 1 && Leaf <= REAL)
                out[i] = Leaf == REAL ? item.as.real
                                      : static_cast<typename T::value_type>(item.as.integer);
            else
                load<Leaf, Levels - 1>(out[i], item);
        }
    } else if constexpr (Leaf >= LIST) {
        out = static_cast<T>(from.as.pointer);
    } else if constexpr (Leaf == REAL) {
        out = static_cast<T>(from.as.real);
    } else {
        static_assert(is_arithmetic_v<T>);
        out = static_cast<T>(from.as.integer);
    }
}

template <int Leaf, int Levels, class T> ROOKJUDGE_COLD void store(const T &value, slot &to)
{
    if constexpr ((Leaf == CHAR && Levels == 1) || (Leaf == STRING && Levels == 0)) {
        to.count = value.size();
        to.as.pointer = memcpy(calloc(value.size() + 1, 1), value.data(), value.size());
    } else if constexpr (Levels > 0) {
        auto *items = static_cast<long long *>(calloc(value.size() + 1, sizeof(long long)));
        to = {{}, 0, new int[value.size() + 1], new int *[value.size() + 1]};
        to.as.pointer = items;
        for (const auto &each : value) {
            slot item = {};
            store<Leaf, Levels - 1, typename T::value_type>(each, item);
            to.column_sizes[to.count] = static_cast<int>(item.count);
            to.inner_sizes[to.count] = item.column_sizes;
            items[to.count++] = item.as.integer;
        }
    } else if constexpr (Leaf >= LIST) {
        to.as.pointer = const_cast<void *>(static_cast<const void *>(value));
    } else if constexpr (Leaf == REAL) {
        to.as.real = value;
    } else {
        static_assert(is_integral_v<T>);
        to.as.integer = static_cast<long long>(value);
    }
}

} // namespace rookjudge
