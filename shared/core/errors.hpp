#pragma once

#include <optional>
#include <string>
#include <utility>

namespace skerry::core {

[[noreturn]] void invariant_broken(const char* condition, const char* file, int line);

/// This check stays on in every build, because a world with a broken invariant must not be played or saved.
#define SKERRY_ASSERT(condition)                                                                             \
    ((condition) ? static_cast<void>(0) : ::skerry::core::invariant_broken(#condition, __FILE__, __LINE__))

/// An error reports bad outside input, with a message that names the cause.
struct Error {
    std::string message;
};

/// Holds either a value or the error that explains why there is none.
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

/// A function that can fail but has no value to return returns `Result<Done>`.
struct Done {};

} // namespace skerry::core

namespace skerry {
using core::Done;
using core::Error;
using core::Result;
} // namespace skerry
