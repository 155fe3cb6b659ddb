#include "server/host/session/player_records.hpp"

#include "server/sim/campaign.hpp"

#include <algorithm>

namespace skerry::host {

void PlayerRecords::restore(sim::Join& join) const {
    if (const auto found = records_.find(seats_->identity(join.seat)); found != records_.end()) {
        join.loadout = found->second.loadout.empty() ? join.loadout : found->second.loadout;
        join.score = found->second.score.value_or(world::Score{});
    }
}

void PlayerRecords::follow(const sim::World& world, std::uint32_t cycle, WallTime now) {
    seats_->for_each_taken([&](Seat seat) {
        const std::optional<world::Score> score = sim::score_of(world, seat);
        const net::PublicKey& identity = seats_->identity(seat);
        PlayerRecord& record = records_[identity];
        // A seat that has been held since before the land docked has taken no part in it.
        if (!score || (seats_->is_held(seat) && !record.score)) {
            return;
        }
        const std::span<const std::string> loadout = sim::loadout_of(world, seat);
        if (!record.score || record.name != seats_->name(seat) ||
            !std::ranges::equal(loadout, record.loadout)) {
            record.name = seats_->name(seat);
            record.loadout.assign(loadout.begin(), loadout.end());
            mark(identity);
        }
        if (record.score != score || now - record.last_seen > std::chrono::hours(1)) {
            record.score = score;
            record.last_seen = now;
            record.last_cycle = cycle;
            changed_.insert(identity);
        }
    });
}

void PlayerRecords::credit(Seat seat, std::int32_t amount) {
    records_[seats_->identity(seat)].share += amount;
    mark(seats_->identity(seat));
}

void PlayerRecords::charge(std::int32_t cost) {
    std::int64_t shares_left = 0;
    for (const auto& [identity, record] : records_) {
        shares_left += is_present(identity) ? record.share : 0;
    }
    std::int64_t cost_left = std::min<std::int64_t>(cost, shares_left);
    for (auto& [identity, record] : records_) {
        if (record.share > 0 && is_present(identity)) {
            // Each pays their part of what is left, so the last pays whatever rounding has left over.
            const std::int64_t part = cost_left * record.share / shares_left;
            cost_left -= part;
            shares_left -= record.share;
            record.share -= part;
            mark(identity);
        }
    }
}

std::int64_t PlayerRecords::kept_back() const {
    std::int64_t kept = 0;
    for (const auto& [identity, record] : records_) {
        kept += record.share > 0 && !is_present(identity) ? record.share : 0;
    }
    return kept;
}

void PlayerRecords::release(const net::PublicKey& identity) {
    if (const auto found = records_.find(identity); found != records_.end() && found->second.share > 0) {
        found->second.share = 0;
        mark(identity);
    }
}

void PlayerRecords::release_lapsed(std::uint32_t cycle, WallTime now) {
    for (const auto& [identity, record] : records_) {
        if (!is_present(identity) && now - record.last_seen >= share_kept_for &&
            cycle > std::uint64_t{record.last_cycle} + share_kept_for_dockings) {
            release(identity);
        }
    }
}

std::vector<world::SummaryRow> PlayerRecords::close_docking(const sim::World& world) {
    std::vector<world::SummaryRow> rows;
    for (auto& [identity, record] : records_) {
        if (const std::optional<world::Score> so_far = std::exchange(record.score, std::nullopt)) {
            const std::optional<Seat> seat = seats_->seat_of(identity);
            const std::optional<world::Score> last = seat ? sim::last_score_of(world, *seat) : std::nullopt;
            rows.push_back({record.name, last.value_or(*so_far)});
        }
    }
    if (std::ranges::none_of(rows, [](const world::SummaryRow& row) { return row.score.banked > 0; })) {
        overlook_docking();
    }
    std::ranges::sort(rows, [](const world::SummaryRow& a, const world::SummaryRow& b) {
        return std::tie(b.score.banked, b.score.damage, a.name) <
               std::tie(a.score.banked, a.score.damage, b.name);
    });
    rows.resize(std::min(rows.size(), replica::max_summary_rows));

    // A public server meets many identities, so it forgets those for whom it has nothing to keep.
    std::erase_if(records_, [&](const auto& entry) {
        const auto& [identity, record] = entry;
        const bool forgotten = record.share == 0 && record.loadout.empty() && !seats_->seat_of(identity);
        if (forgotten) {
            mark(identity);
        }
        return forgotten;
    });
    return rows;
}

void PlayerRecords::take_changes(std::vector<Save::Change>& changes) {
    for (const net::PublicKey& identity : changed_) {
        const auto found = records_.find(identity);
        changes.emplace_back(
            Save::Player{identity, found == records_.end() ? std::nullopt : std::optional(found->second)});
    }
    changed_.clear();
    urgent_ = false;
}

bool PlayerRecords::is_present(const net::PublicKey& identity) const {
    const std::optional<Seat> seat = seats_->seat_of(identity);
    return seat && !seats_->is_held(*seat);
}

// A land can be sent away in seconds, so one from which nothing was banked does not count as missed.
void PlayerRecords::overlook_docking() {
    for (auto& [identity, record] : records_) {
        if (record.share > 0 && !is_present(identity)) {
            ++record.last_cycle;
            mark(identity);
        }
    }
}

void PlayerRecords::mark(const net::PublicKey& identity) {
    changed_.insert(identity);
    urgent_ = true;
}

} // namespace skerry::host
