#pragma once

#include "shared/core/assert.hpp"

#include <optional>
#include <string>
#include <utility>

namespace skerry::core {

/// Bad outside input, in words that name the cause.
struct Error {
    std::string message;
};

/// A value, or the reason why there is none.
template <typename T, typename E = Error>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(E error) : error_(std::move(error)) {}

    explicit operator bool() const { return value_.has_value(); }

    T& operator*() {
        SKERRY_ASSERT(value_.has_value());
        return *value_;
    }
    const T& operator*() const {
        SKERRY_ASSERT(value_.has_value());
        return *value_;
    }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }

    const E& error() const {
        SKERRY_ASSERT(error_.has_value());
        return *error_;
    }

private:
    std::optional<T> value_;
    std::optional<E> error_;
};

/// The value of a Result that has nothing else to give: `Result<Done>`.
struct Done {};

} // namespace skerry::core

namespace skerry {
using core::Done;
using core::Error;
using core::Result;
} // namespace skerry
