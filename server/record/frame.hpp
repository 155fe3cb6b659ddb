#pragma once

#include "server/record/steps.hpp"
#include "shared/capture/writer.hpp"
#include "shared/replica/snapshot/sender.hpp"

namespace skerry::record {

/// Holds one tick of a server capture. Nothing that it shares may change once another thread has it.
struct Frame {
    Step step;
    std::optional<StartRecord> opening;        ///< Present if a land docked on this tick.
    std::optional<world::Catalogue> catalogue; ///< Present if an epoch began on this tick.
    std::vector<Bytes> messages;               ///< The roster, the board and chat.
    /// This is recorded in place of the state's own, from which a server hides whatever is not yet saved.
    replica::Docking docking;
    /// A FramePacker turns these two into `packed`. A frame with neither a state nor that is only a step.
    std::shared_ptr<const replica::State> state;
    std::vector<world::Event> events;
    std::optional<capture::TickRecord> packed;

    /// These estimate the memory that the state and events hold, and that everything else does.
    std::size_t unpacked_weight() const;
    std::size_t weight() const;
};

/// Makes the frame of a world that has just been created, or has just taken a step with `input`.
Frame frame_of(const sim::World& world, const sim::TickInput& input,
               std::shared_ptr<const replica::State> state, std::span<const world::Event> events);
Frame frame_of(const sim::World& world, const sim::TickInput& input, replica::State state,
               std::span<const world::Event> events);

/// Packs consecutive frames to about a thirtieth of their size, and touches no file.
class FramePacker {
public:
    void pack(Frame& frame);

private:
    capture::TickEncoder encoder_;
    world::Catalogue catalogue_; ///< It has only the archetypes.
};

/// Writes frames as a server capture. Either all of them have been packed already, or none.
class FrameWriter {
public:
    /// The capture starts from `first`, which has an opening.
    static Result<FrameWriter> create(const std::filesystem::path& file, capture::Header header, Frame first,
                                      const platform::OutputRules& rules = {});
    /// Begins another file, in which the docking goes on from `first`, which is packed as a key tick. That
    /// file plays by itself, but has no start from which to be simulated again.
    Result<FrameWriter> sequel(const std::filesystem::path& file, capture::Header header, Frame first) const;

    void write(Frame frame);
    /// Writes only a step. When a land departs, the step ends this capture and the state begins the next.
    void write_step(const Step& step);

    capture::Writer& file() { return writer_; }

private:
    FrameWriter(capture::Writer writer, Ticks first_tick)
        : writer_(std::move(writer)), first_tick_(first_tick) {}
    void write_messages(Ticks tick, const std::vector<Bytes>& messages);
    void write_picture(Frame frame);

    capture::Writer writer_;
    Ticks first_tick_;
    FramePacker packer_;
};

} // namespace skerry::record
