#pragma once

#include "shared/core/crew.hpp"

namespace skerry::test {

/// Does the last part first, and each with another hand, so any part that read what an earlier one wrote
/// would show.
class BackwardCrew final : public core::Crew {
public:
    std::size_t hands() const override { return 3; }

    mutable std::size_t most_parts = 0;

protected:
    void run(std::size_t parts, Work work) const override {
        most_parts = std::max(most_parts, parts);
        for (std::size_t part = parts; part-- > 0;) {
            work.call(work.callable, part, part % hands());
        }
    }
};

} // namespace skerry::test
