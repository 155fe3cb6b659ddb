#include "server/record/frame.hpp"

#include "server/record/replicate.hpp"
#include "server/sim/revision.hpp"
#include "shared/replica/catalogue/codec.hpp"

#include <algorithm>
#include <utility>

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

std::size_t Frame::unpacked_weight() const {
    return !state ? 0
                  : sizeof(Frame) + bytes_in(state->players) + bytes_in(state->enemies) +
                        bytes_in(state->telegraphs) + bytes_in(state->projectiles) + bytes_in(state->drops) +
                        bytes_in(state->prop_hits_left) + bytes_in(events);
}

std::size_t Frame::weight() const {
    // A catalogue comes with new content, which the frame keeps alive.
    constexpr std::size_t epoch_bytes = std::size_t{1} << 20U;
    return sizeof(Frame) + (catalogue ? epoch_bytes : 0) + bytes_in(step.input.commands) +
           bytes_in(step.input.inputs) + (packed ? packed->bytes.capacity() : 0);
}

Frame frame_of(const sim::World& world, const sim::TickInput& input,
               std::shared_ptr<const replica::State> state, std::span<const world::Event> events) {
    Frame frame{.step = {state->tick, input, sim::state_hash(world)},
                .docking = state->docking,
                .state = std::move(state),
                .events = {events.begin(), events.end()}};
    if (frame.docking.docked_at == frame.step.tick) {
        frame.opening = {sim::content_of(world), sim::start_of(world), frame.step.hash};
    }
    if (frame.opening || std::ranges::any_of(input.commands, is_reload)) {
        frame.catalogue = catalogue_of(world);
    }
    return frame;
}

Frame frame_of(const sim::World& world, const sim::TickInput& input, replica::State state,
               std::span<const world::Event> events) {
    return frame_of(world, input, std::make_shared<const replica::State>(std::move(state)), events);
}

void FramePacker::pack(Frame& frame) {
    if (frame.opening) {
        encoder_ = {};
    }
    if (frame.catalogue) {
        catalogue_.archetypes = frame.catalogue->archetypes;
    }
    if (frame.state) {
        frame.packed =
            encoder_.encode(*frame.state, frame.docking, std::exchange(frame.events, {}), catalogue_);
        frame.packed->bytes.shrink_to_fit();
        frame.state.reset();
    }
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
    frames.write_picture(std::move(first));
    frames.writer_.simulation({}, frames.first_tick_, opening);
    return frames;
}

Result<FrameWriter> FrameWriter::sequel(const std::filesystem::path& file, capture::Header header,
                                        Frame first) const {
    SKERRY_ASSERT(first.packed && first.packed->key);
    header.revision = 0;
    Result<capture::Writer> writer = capture::Writer::create(file, std::move(header));
    if (!writer) {
        return writer.error();
    }
    FrameWriter frames(std::move(*writer), first.step.tick);
    frames.write_messages(first.step.tick, writer_.tracker().catalogue_messages());
    frames.write_messages(first.step.tick, writer_.tracker().party_messages());
    frames.write_picture(std::move(first));
    return frames;
}

void FrameWriter::write(Frame frame) {
    write_step(frame.step);
    write_picture(std::move(frame));
}

void FrameWriter::write_step(const Step& step) {
    writer_.simulation(capture::time_of(step.tick - first_tick_), step.tick, encode(step));
}

void FrameWriter::write_messages(Ticks tick, const std::vector<Bytes>& messages) {
    for (const Bytes& message : messages) {
        writer_.message(capture::time_of(tick - first_tick_), message);
    }
}

void FrameWriter::write_picture(Frame frame) {
    packer_.pack(frame);
    if (frame.catalogue) {
        write_messages(frame.step.tick, replica::catalogue_messages(*frame.catalogue));
    }
    write_messages(frame.step.tick, frame.messages);
    if (frame.packed) {
        writer_.tick(capture::time_of(frame.step.tick - first_tick_), *frame.packed);
    }
}

} // namespace skerry::record
