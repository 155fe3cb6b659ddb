#pragma once

/// Written after a struct, with a name for each of its fields in order, this defines `with_fields(value,
/// visit)`, which calls `visit` once with all the fields. It takes the struct apart with a structured
/// binding, so it stops compiling when a field is added to the struct and not to the list.
#define SKERRY_FIELDS(Type, ...)                                                                             \
    template <typename Visit>                                                                                \
    constexpr decltype(auto) with_fields(const Type& whole_value, Visit visit) {                             \
        const auto& [__VA_ARGS__] = whole_value;                                                             \
        return visit(__VA_ARGS__);                                                                           \
    }
