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
enum { BOOL = 1, REAL = 4, CHAR = 5, STRING = 6, LIST = 8, TREE = 9 };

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

template <int Leaf, int Depth, class Node = void> constexpr rookjudge_shape shape()
{
    if constexpr (Leaf == LIST)
        return {Leaf,
                Depth,
                sizeof(Node),
                sizeof(Node::val),
                {__builtin_offsetof(Node, val), __builtin_offsetof(Node, next)}};
    else if constexpr (Leaf == TREE)
        return {Leaf,
                Depth,
                sizeof(Node),
                sizeof(Node::val),
                {__builtin_offsetof(Node, val), __builtin_offsetof(Node, left),
                 __builtin_offsetof(Node, right)}};
    else
        return {Leaf, Depth, Leaf == CHAR ? 1U : 8U, 0, {}};
}

template <int Leaf, int Levels, class T> ROOKJUDGE_COLD void load(T &out, const slot &from)
{
    if constexpr ((Leaf == CHAR && Levels == 1) || (Leaf == STRING && Levels == 0)) {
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
    if constexpr ((Leaf == CHAR && Levels == 1) || (Leaf == STRING && Levels == 0)) {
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
