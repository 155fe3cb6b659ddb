#pragma once

#include "shared/replica/packed/block.hpp"

#include <functional>

// A near parcel says exactly what is in some slots. Each enemy is coded against its entry in an earlier near
// parcel that the client has acknowledged, so each has a baseline of its own.

namespace skerry::replica::packed {

/// One entry of a near parcel, as both ends remember it.
struct NearEntry {
    Enemy enemy;
    EnemyTransform older;         ///< Its transform in its own baseline, which gives its velocity.
    std::uint8_t gap = 0;         ///< The age of that baseline; 0 if it had none.
    bool holds_frame : 1 = false; ///< It has the clip and the frame that it had there.
    bool gone : 1 = false;        ///< The slot is empty.

    EnemyUpdate update() const { return {enemy, gone ? UpdateKind::gone : UpdateKind::exact}; }
};

/// Names an earlier near parcel.
struct ParcelName {
    Ticks age;
    std::uint32_t ordinal = 0; ///< Among the near parcels of its tick.

    bool operator==(const ParcelName&) const = default;
};

/// Holds what a writer is to say of one slot.
struct NearNews {
    std::uint32_t slot = 0;
    const Enemy* enemy = nullptr;        ///< Null if the slot is empty.
    const NearEntry* baseline = nullptr; ///< Null if there is none. It is of the same enemy.
    ParcelName parcel;                   ///< Where the baseline is.
    std::uint32_t index = 0;
};

/// A near parcel passes the size that its writer aims for by at most this many bytes.
constexpr std::size_t near_spare_bytes = 72;

/// Takes `news` until the parcel has `enough_bytes`, appends an entry for each, and gives how many. Those
/// with a baseline come first, in order of its age, ordinal and index, and then the rest in order of slot.
/// Enemies with no baseline take the fewest bits near `anchor`.
std::size_t write_near(BitWriter& bits, const ClipLengths& clips, const EnemyTransform& anchor,
                       std::span<const NearNews> news, std::size_t enough_bytes,
                       std::vector<NearEntry>& entries);

/// Gives null if that parcel is not remembered.
using FindParcel = std::function<const std::vector<NearEntry>*(ParcelName)>;
/// Gives nothing if a baseline is missing.
std::optional<std::vector<NearEntry>> read_near(BitReader& bits, const ClipLengths& clips,
                                                const FindParcel& find);

/// These code an entry whole, for a primer.
void write_entry(BitWriter& bits, const NearEntry& entry, const NearEntry& previous);
NearEntry read_entry(BitReader& bits, const NearEntry& previous);

} // namespace skerry::replica::packed
