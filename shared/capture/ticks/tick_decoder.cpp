#include "shared/capture/ticks/tick_codec.hpp"
#include "shared/capture/ticks/tick_lists.hpp"
#include "shared/replica/snapshot/page_codec.hpp"

namespace skerry::capture {
namespace {

using ticks::Numbers;

/// A later release may keep more events than this one does.
constexpr std::size_t most_events_read = 4096;
constexpr std::string_view damaged_tick = "it is damaged";
constexpr std::string_view missing_tick = "the tick that it builds on is missing";

/// Every range that is checked is far within 32 bits, so a number that is cut down to them still fails.
std::int32_t narrowed(std::uint64_t number) {
    return static_cast<std::int32_t>(
        std::min<std::uint64_t>(number, std::numeric_limits<std::int32_t>::max()));
}

replica::Docking read_tick_docking(Numbers& numbers, replica::CheckedReader& checks) {
    replica::Docking docking{.cycle = static_cast<std::uint32_t>(numbers.next())};
    docking.docked_at = checks.moment(narrowed(numbers.next()));
    if (const std::uint64_t departs = numbers.next(); departs != 0) {
        docking.departs_at = checks.moment(narrowed(departs - 1));
    }
    docking.bank = static_cast<std::int64_t>(numbers.next());
    if (const std::uint64_t shares = numbers.next(); shares != 0) {
        docking.last_shares.emplace(checks.in(narrowed(shares - 1), {0, core::max_seats}, "count of shares"));
        for (replica::Share& share : *docking.last_shares) {
            share.seat = checks.seat(narrowed(numbers.next()));
            share.amount = checks.amount(narrowed(numbers.next()));
        }
    }
    return docking;
}

void read_land(Numbers numbers, replica::Page& page, replica::CheckedReader& checks) {
    page.docking = read_tick_docking(numbers, checks);
    const ByteView props = numbers.take(numbers.next());
    page.props.values.assign(props.begin(), props.end());
    page.rooms.values.clear();
    for (const std::uint8_t room : numbers.take(numbers.next())) {
        page.rooms.values.push_back(replica::known<replica::RoomState>(room));
    }
    checks.require(!numbers.broken(), damaged_tick);
}

void read_tick_events(Numbers numbers, replica::Page& page, replica::CheckedReader& checks) {
    page.events.clear();
    world::Event event;
    while (!numbers.at_end() && page.events.size() < most_events_read) {
        event.type = static_cast<world::EventType>(std::min<std::uint64_t>(numbers.next(), UINT8_MAX));
        ticks::read_changes(numbers, event);
        page.events.push_back({page.tick, static_cast<std::uint16_t>(page.events.size()), event});
    }
    checks.require(numbers.at_end() && !numbers.broken(), damaged_tick);
}

} // namespace

class TickDecoder::Impl {
public:
    // The lists are checked on every tick, even in a seek, because the next tick's forecasts compute with
    // them.
    Result<Done> take(ByteView bytes) {
        replica::CheckedReader checks("tick", {}, 0);
        Numbers record(bytes);
        const std::uint64_t gap = record.next();
        if (checks.require(gap == 0 || lists_.tick, missing_tick)) {
            read_head(record, gap, checks);
            read_body(record, gap == 0, checks);
            checks.require(!record.broken(), damaged_tick);
            replica::check_items(checks, rest_);
        }
        Result<Done> sound = checks.result(Done{});
        if (!sound) {
            lists_.tick.reset();
        }
        return sound;
    }

    Result<replica::Page> page() const {
        replica::CheckedReader checks("tick", {}, 0);
        if (!checks.require(lists_.tick.has_value(), missing_tick)) {
            return checks.result(replica::Page{});
        }
        replica::Page whole = rest_;
        whole.blocks = lists_.enemies.blocks();
        whole.block_count = static_cast<std::uint32_t>(whole.blocks.size());
        replica::check_items(checks, whole);
        return checks.result(std::move(whole));
    }

private:
    void read_head(Numbers& record, std::uint64_t gap, replica::CheckedReader& checks) {
        if (gap == 0) {
            rest_.epoch = static_cast<std::uint32_t>(record.next());
        }
        const std::uint64_t tick =
            gap == 0 ? record.next() : std::int64_t{lists_.tick->count} + narrowed(gap);
        rest_.tick = checks.moment(narrowed(tick));
        lists_.begin(rest_.tick, gap == 0);
    }

    void read_body(Numbers& record, bool key, replica::CheckedReader& checks) {
        sections_.begin();
        if (const ByteView land = sections_.next(record); key || !land.empty()) {
            read_land(Numbers(land), rest_, checks);
        }
        read_tick_events(Numbers(sections_.next(record)), rest_, checks);
        lists_.for_each_list(rest_, [&](auto& list, auto& span) {
            list.read(record, sections_);
            if (!span) {
                span.emplace().last = std::numeric_limits<std::uint32_t>::max();
            }
            span->items.assign(list.kept().begin(), list.kept().end());
        });
        lists_.enemies.read(record, sections_);
    }

    ticks::TickLists lists_;
    ticks::SectionReader sections_;
    replica::Page rest_; ///< All of the latest tick but its enemies.
};

TickDecoder::TickDecoder() = default;
TickDecoder::~TickDecoder() = default;
TickDecoder::TickDecoder(TickDecoder&& other) noexcept = default;
TickDecoder& TickDecoder::operator=(TickDecoder&& other) noexcept = default;

Result<Done> TickDecoder::take(ByteView record) {
    if (!impl_) {
        impl_ = std::make_unique<Impl>();
    }
    return impl_->take(record);
}

Result<replica::Page> TickDecoder::page() const {
    SKERRY_ASSERT(impl_ != nullptr);
    return impl_->page();
}

} // namespace skerry::capture
