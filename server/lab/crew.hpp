#pragma once

#include "shared/platform/resources.hpp"
#include "shared/threads/thread_crew.hpp"

#include <algorithm>

namespace skerry::lab {

/// The crew for a command that runs one fight at a time. Only a large horde wakes its threads.
inline const core::Crew& lab_crew() {
    constexpr std::size_t most_hands = 8;
    static const threads::ThreadCrew crew(std::min(platform::usable_processors(), most_hands));
    return crew;
}

} // namespace skerry::lab
