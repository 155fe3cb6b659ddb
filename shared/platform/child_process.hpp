#pragma once

#include "shared/core/errors.hpp"

#include <chrono>
#include <memory>
#include <vector>

namespace skerry::platform {

/// A program that this one has started. Its standard input stays open until this object or this process is
/// gone, which is how the child learns that it should stop. Use the object from one thread only.
class ChildProcess {
public:
    /// The child's standard error is copied to ours, and so is its standard output with `relay_output`.
    static Result<std::unique_ptr<ChildProcess>> start(std::vector<std::string> command, bool relay_output);
    /// Closes the child's input and waits for the child to end, killing it if that takes too long.
    virtual ~ChildProcess() = default;

    /// These return the end of what the child has written to each stream.
    virtual std::string last_output() const = 0;
    virtual std::string last_errors() const = 0;
    /// The status is present once the child has ended and all that it wrote has been read.
    virtual std::optional<int> exit_status() = 0;

protected:
    /// This is longer than a stopping server waits for a slow disk.
    static constexpr std::chrono::seconds time_to_stop{40};
};

} // namespace skerry::platform
