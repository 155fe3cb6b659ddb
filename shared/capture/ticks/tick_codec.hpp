#pragma once

#include "shared/capture/capture.hpp"
#include "shared/core/errors.hpp"
#include "shared/replica/snapshot/page.hpp"

#include <memory>
#include <span>

// A server capture stores each tick's whole state as one record, coded against the tick before. A key tick
// is coded against nothing, so playing can start there. docs/contributors/capture-ticks.md has the layout.

namespace skerry::capture {

struct TickRecord {
    Ticks tick;
    bool key = false;
    Bytes bytes;
    std::vector<Mark> marks; ///< Those that the tick's events deserve, as yet without their time.
};

class TickEncoder {
public:
    static constexpr Ticks longest_between_keys = one_second * 5;

    TickEncoder();
    /// A seek decodes every tick since the last key tick. So a horde's come sooner than the longest interval:
    /// whenever this many enemies and other items have been coded.
    explicit TickEncoder(std::size_t most_items_between_keys);
    ~TickEncoder();
    TickEncoder(TickEncoder&& other) noexcept;
    TickEncoder& operator=(TickEncoder&& other) noexcept;

    /// `docking` is stored in place of the state's. Of the events it keeps as many as a tick's pages would,
    /// and among them all that deserve a mark. Of the catalogue it reads only the archetypes.
    TickRecord encode(const replica::State& state, const replica::Docking& docking,
                      std::span<const world::Event> events, const world::Catalogue& catalogue);

private:
    class Impl;
    std::unique_ptr<Impl> impl_; ///< It is null until the first tick.
    std::size_t most_items_between_keys_ = 2'500'000;
};

/// Decodes untrusted tick records, in order. After an error it gives only errors until the next key tick.
class TickDecoder {
public:
    TickDecoder();
    ~TickDecoder();
    TickDecoder(TickDecoder&& other) noexcept;
    TickDecoder& operator=(TickDecoder&& other) noexcept;

    Result<Done> take(ByteView record);
    /// Gives the tick that was last taken, as one page that covers everything. It has had the same checks as
    /// a page from the network. A seek saves half of its time by not asking for the ticks that it passes.
    Result<replica::Page> page() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_; ///< It is null until the first record, since a client's capture has none.
};

} // namespace skerry::capture
