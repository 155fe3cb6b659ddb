#pragma once

#include "server/record/steps.hpp"
#include "shared/capture/writer.hpp"
#include "shared/replica/snapshot_sender.hpp"

namespace skerry::record {

/// All that a server capture keeps of one tick. It shares nothing that changes, so another thread can write
/// it.
struct Frame {
    Step step;
    std::optional<Opening> opening;            ///< If a land docked on this tick.
    std::optional<world::Catalogue> catalogue; ///< If an epoch began on it.
    std::vector<capture::Bytes> messages;      ///< The roster and chat.
    replica::State state;
    std::vector<world::Event> events;

    /// Roughly the memory that it holds.
    std::size_t weight() const;
};

/// Of a world that has just been made, or has just taken a step with that input.
Frame frame_of(const sim::World& world, const sim::TickInput& input, replica::State state,
               std::span<const world::Event> events);

/// Writes frames as a server capture.
class FrameWriter {
public:
    /// The capture starts from `first`, which has an opening.
    static Result<FrameWriter> create(const std::filesystem::path& file, capture::Header header, Frame first,
                                      const core::OutputRules& rules = {});

    void write(Frame frame);
    /// For the tick on which the land departs: its step is this docking's, and all else the next one's.
    void write_step(const Step& step);

    capture::Writer& file() { return writer_; }

private:
    FrameWriter(capture::Writer writer, Ticks first_tick)
        : writer_(std::move(writer)), first_tick_(first_tick) {}
    void write_picture(Frame frame);

    capture::Writer writer_;
    Ticks first_tick_;
    world::Catalogue catalogue_;
    replica::SnapshotSender sender_{Seat{}};
};

} // namespace skerry::record
