#include "shared/replica/packed/changes.hpp"
#include "shared/replica/packed/parts.hpp"

// A parcel of events has a set flag before each, and a clear one at its end.
//
//   a flag for whether it is of the last event's tick and has the next number. If not:
//     age       number(0), in ticks before the page's
//     number    number(0)
//   type        number(1)
//   telegraph   bits(w), where the count of telegraphs on the page has w bits: one of them from 1, or 0
//   changes     (changes.hpp) from the parcel's last event of that type, or from one of zeros; but with the
//               telegraph's attacker, target and origin as its source, target and place
//
// Most of a fight's events are an attack's beginning, its window and its hit, which its telegraph all but
// spells out.

namespace skerry::replica::packed {
namespace {

template <typename Bits>
class EventCoder {
public:
    EventCoder(Bits& bits, const EventContext& context) : bits_(&bits), context_(&context) {}

    NumberedEvent code(const NumberedEvent& actual) {
        if (code_flag(*bits_, actual.tick == last_.tick && actual.number == last_.number + 1)) {
            ++last_.number;
        } else {
            const std::uint32_t age = bits_->number((context_->tick - actual.tick).count, 0);
            last_.tick = context_->tick - Ticks{static_cast<std::uint8_t>(age)};
            last_.number = static_cast<std::uint16_t>(bits_->number(actual.number, 0));
        }
        const auto type = static_cast<std::uint8_t>(bits_->number(number_of(actual.event.type), 1));
        world::Event& like = last_of_type(world::EventType{type});
        take_from_telegraph(actual.event, like);
        like = last_.event = code_changes(*bits_, actual.event, like);
        return last_;
    }

private:
    world::Event& last_of_type(world::EventType type) {
        const auto found = std::ranges::find(last_of_types_, type, &world::Event::type);
        return found != last_of_types_.end() ? *found
                                             : last_of_types_.emplace_back(world::Event{.type = type});
    }

    void take_from_telegraph(const world::Event& actual, world::Event& predicted) {
        const std::span<const Telegraph> on_page = context_->telegraphs;
        const auto found = std::ranges::find(on_page, actual.source, &Telegraph::attacker);
        const std::uint32_t named =
            bits_->bits(found == on_page.end() ? 0 : static_cast<std::uint32_t>(found - on_page.begin()) + 1,
                        static_cast<int>(std::bit_width(on_page.size())));
        if (named > 0 && require(*bits_, named <= on_page.size())) {
            predicted.source = on_page[named - 1].attacker;
            predicted.target = on_page[named - 1].target;
            predicted.at = on_page[named - 1].shape.origin;
        }
    }

    Bits* bits_;
    const EventContext* context_;
    NumberedEvent last_;
    std::vector<world::Event> last_of_types_;
};

} // namespace

std::size_t write_events(BitWriter& bits, const EventContext& context, std::span<const NumberedEvent> events,
                         std::size_t enough_bytes) {
    EventCoder coder(bits, context);
    std::size_t count = 0;
    while (code_flag(bits, count < events.size() && bits.size() < enough_bytes)) {
        coder.code(events[count++]);
    }
    return count;
}

void read_events(BitReader& bits, const EventContext& context, std::vector<NumberedEvent>& events) {
    EventCoder coder(bits, context);
    while (code_flag(bits, false)) {
        events.push_back(coder.code({}));
    }
}

} // namespace skerry::replica::packed
