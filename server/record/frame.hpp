#pragma once

#include "server/record/steps.hpp"
#include "shared/capture/writer.hpp"
#include "shared/replica/snapshot/sender.hpp"

namespace skerry::record {

/// Holds one tick of a server capture. It shares no mutable data, so another thread can write it.
struct Frame {
    Step step;
    std::optional<StartRecord> opening;        ///< Present if a land docked on this tick.
    std::optional<world::Catalogue> catalogue; ///< Present if an epoch began on this tick.
    std::vector<Bytes> messages;               ///< The roster, the board and chat.
    replica::State state;
    std::vector<world::Event> events;

    /// Estimates the memory that the frame holds.
    std::size_t weight() const;
};

/// Makes the frame of a world that has just been created, or has just taken a step with `input`.
Frame frame_of(const sim::World& world, const sim::TickInput& input, replica::State state,
               std::span<const world::Event> events);

/// Writes frames as a server capture.
class FrameWriter {
public:
    /// The capture starts from `first`, which has an opening.
    static Result<FrameWriter> create(const std::filesystem::path& file, capture::Header header, Frame first,
                                      const platform::OutputRules& rules = {});

    void write(Frame frame);
    /// Writes only a step. When a land departs, the step ends this capture and the state begins the next.
    void write_step(const Step& step);

    capture::Writer& file() { return writer_; }

private:
    FrameWriter(capture::Writer writer, Ticks first_tick)
        : writer_(std::move(writer)), first_tick_(first_tick) {}
    void write_messages_of(Frame frame);

    capture::Writer writer_;
    Ticks first_tick_;
    world::Catalogue catalogue_;
    replica::SnapshotSender sender_{Seat{}};
};

} // namespace skerry::record
