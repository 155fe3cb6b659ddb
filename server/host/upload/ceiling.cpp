#include "server/host/upload/ceiling.hpp"

#include "shared/core/errors.hpp"
#include "shared/core/ids.hpp"

#include <algorithm>
#include <utility>

namespace skerry::host {

// No limit is one so high that nothing reaches it.
Ceiling::Ceiling(UploadLimit kbit)
    : per_second_(kbit ? std::int64_t{*kbit} * 1000 / 8 : std::int64_t{1} << 40U) {}

void Ceiling::advance() {
    newest_ = (newest_ + 1) % ticks_.size();
    last_second_ -= std::exchange(ticks_[newest_], 0);
}

void Ceiling::add(std::int64_t bytes) {
    ticks_[newest_] += bytes;
    last_second_ += bytes;
}

void share_fairly(std::int64_t total, std::int64_t most, std::span<std::int64_t> wants) {
    SKERRY_ASSERT(wants.size() <= core::max_seats);
    std::array<std::int64_t*, core::max_seats> storage{};
    const std::span least_first = std::span(storage).first(wants.size());
    std::ranges::transform(wants, least_first.begin(), [](std::int64_t& want) { return &want; });
    std::ranges::sort(least_first, {}, [](const std::int64_t* want) { return *want; });

    std::int64_t unserved = std::ssize(wants);
    for (std::int64_t* const want : least_first) {
        *want = std::min({*want, most, total / unserved--});
        total -= *want;
    }
    for (std::int64_t& share : wants) {
        share = std::min(share + total / std::ssize(wants), most);
    }
}

} // namespace skerry::host
