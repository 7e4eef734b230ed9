// The conversions between a method's own types and the arrays of the driver in C. There, every item
// but a character takes eight bytes. This may follow the author's code, so it declares no global
// name.
#ifndef ROOKJUDGE_DRIVER_HPP
#define ROOKJUDGE_DRIVER_HPP
#pragma GCC system_header

#include <type_traits>

#include "rookjudge-entry.h"

// These run once, and optimising them would take longer than compiling the solution.
#if defined(__clang__)
#define ROOKJUDGE_COLD __attribute__((optnone))
#else
#define ROOKJUDGE_COLD __attribute__((optimize("O0")))
#endif

namespace rookjudge
{

using slot = rookjudge_slot;

// As in wire_format.h.
enum { BOOL = 1, REAL = 4, CHAR = 5, STRING = 6 };
enum { LIST = 8, TREE, NARY_TREE, GRAPH, RANDOM_LIST, NEXT_TREE, MULTILEVEL_LIST };

template <class T> using kept = std::conditional_t<std::is_void_v<T>, char, std::decay_t<T>>;

// A result has no inner sizes until it is stored, so they hold the call's state till then.
inline void keep(slot *slots, void *state)
{
    slots->inner_sizes = static_cast<int **>(state);
}

template <class State> State *kept_in(slot *slots)
{
    return reinterpret_cast<State *>(slots->inner_sizes);
}

// A node with a vector of links cannot be made in C, so the driver works on one of these in its
// place.
struct plain_node {
    int val, count;
    plain_node **links;
    void *twin;
};

// Finds the plain node of each of the method's own, by open addressing.
struct twins {
    plain_node **places;
    unsigned long size, count;

    plain_node *&place_of(const void *twin)
    {
        unsigned long at = reinterpret_cast<unsigned long>(twin) / 16 % size;
        while (places[at] && places[at]->twin != twin)
            at = (at + 1) % size;
        return places[at];
    }

    plain_node *&at(const void *twin)
    {
        if (2 * ++count > size) {
            twins larger = {new plain_node *[4 * count](), 4 * count, count};
            for (unsigned long i = 0; i < size; i++)
                if (places[i])
                    larger.place_of(places[i]->twin) = places[i];
            *this = larger;
        }
        return place_of(twin);
    }
};

inline twins given_twins;

template <int Leaf, class Node> auto &links_of(Node *node)
{
    if constexpr (Leaf == GRAPH)
        return node->neighbors;
    else
        return node->children;
}

template <int Leaf, class Node> ROOKJUDGE_COLD Node *twin_of(plain_node *plain)
{
    if (!plain || plain->twin)
        return plain ? static_cast<Node *>(plain->twin) : nullptr;
    Node *node = nullptr;
    if constexpr (std::is_default_constructible_v<Node>)
        plain->twin = node = new Node();
    else
        plain->twin = node = new Node(plain->val);
    given_twins.at(node) = plain;
    node->val = plain->val;
    for (int i = 0; i < plain->count; i++)
        links_of<Leaf>(node).push_back(twin_of<Leaf, Node>(plain->links[i]));
    return node;
}

// A node that was given keeps its plain one, by which the driver tells that it is no copy.
template <int Leaf, class Node> ROOKJUDGE_COLD plain_node *plain_of(Node *node, twins &seen)
{
    plain_node *plain = node ? seen.at(node) : nullptr;
    if (plain || !node)
        return plain;
    plain = Leaf == GRAPH && given_twins.at(node) ? given_twins.at(node) : new plain_node();
    *plain = {node->val, 0, new plain_node *[links_of<Leaf>(node).size() + 1], node};
    seen.at(node) = plain;
    for (Node *link : links_of<Leaf>(node))
        plain->links[plain->count++] = plain_of<Leaf>(link, seen);
    return plain;
}

#define ROOKJUDGE_AT(field) __builtin_offsetof(Node, field)
#define ROOKJUDGE_SHAPE(...)                          \
    {                                                 \
        Leaf, Depth, sizeof(Node), sizeof(Node::val), \
        {                                             \
            ROOKJUDGE_AT(val), __VA_ARGS__            \
        }                                             \
    }

template <int Leaf, int Depth, class Node = void> constexpr rookjudge_shape shape()
{
    if constexpr (Leaf == LIST)
        return ROOKJUDGE_SHAPE(ROOKJUDGE_AT(next));
    else if constexpr (Leaf == TREE)
        return ROOKJUDGE_SHAPE(ROOKJUDGE_AT(left), ROOKJUDGE_AT(right));
    else if constexpr (Leaf == RANDOM_LIST)
        return ROOKJUDGE_SHAPE(ROOKJUDGE_AT(next), ROOKJUDGE_AT(random));
    else if constexpr (Leaf == NEXT_TREE)
        return ROOKJUDGE_SHAPE(ROOKJUDGE_AT(left), ROOKJUDGE_AT(right), ROOKJUDGE_AT(next));
    else if constexpr (Leaf == MULTILEVEL_LIST)
        return ROOKJUDGE_SHAPE(ROOKJUDGE_AT(next), ROOKJUDGE_AT(prev), ROOKJUDGE_AT(child));
    else if constexpr (Leaf > TREE)
        return {Leaf,
                Depth,
                sizeof(plain_node),
                sizeof(int),
                {0, __builtin_offsetof(plain_node, count), __builtin_offsetof(plain_node, links)}};
    else
        return {Leaf, Depth, Leaf == CHAR ? 1U : 8U, 0, {}};
}

// Python and JavaScript have one type for both, so a suite's may not be the method's.
template <class T> constexpr bool holds_strings()
{
    if constexpr (std::is_class_v<T>)
        return std::is_class_v<typename T::value_type>;
    else
        return false;
}

template <int Leaf, int Levels, class T> ROOKJUDGE_COLD void load(T &out, const slot &from)
{
    if constexpr (Leaf == STRING && Levels == 0 && std::is_same_v<T, char>) {
        out = *static_cast<const char *>(from.as.pointer);
    } else if constexpr (Leaf == CHAR && Levels == 1 &&
                         holds_strings<std::conditional_t<Leaf == CHAR, T, char>>()) {
        for (long long i = 0; i < from.count; i++)
            out.emplace_back(1, static_cast<const char *>(from.as.pointer)[i]);
    } else if constexpr ((Leaf == CHAR && Levels == 1) || (Leaf == STRING && Levels == 0)) {
        const char *text = static_cast<const char *>(from.as.pointer);
        if (text) // a std::string cannot be null, and stays empty
            out.assign(text, text + (Leaf == CHAR ? from.count : __builtin_strlen(text)));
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
    } else if constexpr (Leaf == NARY_TREE || Leaf == GRAPH) {
        out = twin_of<Leaf, std::remove_const_t<std::remove_pointer_t<T>>>(
            static_cast<plain_node *>(from.as.pointer));
    } else if constexpr (Leaf >= LIST) {
        out = static_cast<T>(from.as.pointer);
    } else if constexpr (Leaf == REAL) {
        out = static_cast<T>(from.as.real);
    } else {
        static_assert(std::is_arithmetic_v<T>);
        out = static_cast<T>(from.as.integer);
    }
}

template <int Leaf, int Levels, class T> ROOKJUDGE_COLD void store(const T &value, slot &to)
{
    if constexpr (Leaf == STRING && Levels == 0 && std::is_same_v<T, char>) {
        to.as.pointer = new char[2]{value};
    } else if constexpr (Leaf == CHAR && Levels == 1 &&
                         holds_strings<std::conditional_t<Leaf == CHAR, T, char>>()) {
        typename T::value_type joined;
        for (const auto &each : value)
            joined += each;
        store<Leaf, Levels>(joined, to);
    } else if constexpr ((Leaf == CHAR && Levels == 1) || (Leaf == STRING && Levels == 0)) {
        to.count = value.size();
        to.as.pointer =
            __builtin_memcpy(__builtin_calloc(value.size() + 1, 1), value.data(), value.size());
    } else if constexpr (Levels > 0) {
        auto *items =
            static_cast<long long *>(__builtin_calloc(value.size() + 1, sizeof(long long)));
        to = {{}, 0, new int[value.size() + 1], new int *[value.size() + 1]};
        to.as.pointer = items;
        for (const auto &each : value) {
            slot item = {};
            store<Leaf, Levels - 1, typename T::value_type>(each, item);
            to.column_sizes[to.count] = static_cast<int>(item.count);
            to.inner_sizes[to.count] = item.column_sizes;
            items[to.count++] = item.as.integer;
        }
    } else if constexpr (Leaf == NARY_TREE || Leaf == GRAPH) {
        twins seen = {};
        to.as.pointer = plain_of<Leaf>(value, seen);
    } else if constexpr (Leaf >= LIST) {
        to.as.pointer = const_cast<void *>(static_cast<const void *>(value));
    } else if constexpr (Leaf == REAL) {
        to.as.real = value;
    } else {
        static_assert(std::is_integral_v<T>);
        to.as.integer = static_cast<long long>(value);
    }
}

} // namespace rookjudge

#endif
