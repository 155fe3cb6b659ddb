#include "server/record/frame.hpp"

#include "server/record/replicate.hpp"
#include "server/sim/revision.hpp"
#include "shared/capture/summary.hpp"
#include "shared/replica/catalogue/codec.hpp"

#include <algorithm>

namespace skerry::record {
namespace {

template <typename Item>
std::size_t bytes_in(const std::vector<Item>& items) {
    return items.size() * sizeof(Item);
}

bool is_reload(const sim::Command& command) {
    return std::holds_alternative<sim::Reload>(command);
}

} // namespace

std::size_t Frame::weight() const {
    // A catalogue comes with new content, which the frame keeps alive.
    constexpr std::size_t epoch_bytes = std::size_t{1} << 20U;
    return sizeof(Frame) + (catalogue ? epoch_bytes : 0) + bytes_in(step.input.commands) +
           bytes_in(step.input.inputs) + bytes_in(state.players) + bytes_in(state.enemies) +
           bytes_in(state.telegraphs) + bytes_in(state.projectiles) + bytes_in(state.drops) +
           bytes_in(state.prop_hits_left) + bytes_in(events);
}

Frame frame_of(const sim::World& world, const sim::TickInput& input, replica::State state,
               std::span<const world::Event> events) {
    Frame frame{.step = {state.tick, input, sim::state_hash(world)},
                .state = std::move(state),
                .events = {events.begin(), events.end()}};
    if (frame.state.docking.docked_at == frame.state.tick) {
        frame.opening = {sim::content_of(world), sim::start_of(world), frame.step.hash};
    }
    if (frame.opening || std::ranges::any_of(input.commands, is_reload)) {
        frame.catalogue = catalogue_of(world);
    }
    return frame;
}

Result<FrameWriter> FrameWriter::create(const std::filesystem::path& file, capture::Header header,
                                        Frame first, const platform::OutputRules& rules) {
    SKERRY_ASSERT(first.opening.has_value());
    header.revision = sim::revision;
    Result<capture::Writer> writer = capture::Writer::create(file, std::move(header), rules);
    if (!writer) {
        return writer.error();
    }
    FrameWriter frames(std::move(*writer), first.step.tick);
    const Bytes opening = encode(*first.opening);
    frames.write_messages_of(std::move(first));
    frames.writer_.simulation({}, frames.first_tick_, opening);
    return frames;
}

void FrameWriter::write(Frame frame) {
    write_step(frame.step);
    write_messages_of(std::move(frame));
}

void FrameWriter::write_step(const Step& step) {
    writer_.simulation(capture::time_of(step.tick - first_tick_), step.tick, encode(step));
}

void FrameWriter::write_messages_of(Frame frame) {
    const auto write_messages = [&](const std::vector<Bytes>& messages) {
        for (const Bytes& message : messages) {
            writer_.message(capture::time_of(frame.step.tick - first_tick_), message);
        }
    };
    if (frame.catalogue) {
        catalogue_ = std::move(*frame.catalogue);
        write_messages(replica::catalogue_messages(catalogue_));
    }
    // Pages have room for only so many events, and a wipe must not be the one left out.
    if (frame.events.size() > replica::max_events_per_tick) {
        const capture::MarkDetector detector(catalogue_, frame.state);
        std::ranges::partition(frame.events,
                               [&](const world::Event& event) { return detector.mark(event).has_value(); });
    }
    write_messages(frame.messages);
    write_messages(sender_.pages(frame.state, frame.events, 0));
}

} // namespace skerry::record
