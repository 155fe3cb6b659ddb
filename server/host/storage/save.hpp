#pragma once

#include "server/host/access/access_list.hpp"
#include "server/host/storage/world_progress.hpp"
#include "shared/core/errors.hpp"

#include <span>
#include <variant>

namespace skerry::host {

/// A valid save, held as the bytes of its SQLite file. It is a value in memory, and touches no disk.
class Save {
public:
    /// The save's version is stored as SQLite's user_version.
    static constexpr std::int64_t version = 3;
    static constexpr std::size_t max_bytes = std::size_t{256} << 20U;

    /// A haul, with the nodes that it came from. They are saved together or not at all.
    struct Banked {
        std::string land;
        net::PublicKey identity{};
        std::string name;
        std::int32_t amount = 0;
        std::vector<Vec2> nodes;
    };
    /// The next land has docked, with all its nodes and nobody's score.
    struct Docked {
        std::uint32_t cycle = 0;
        std::optional<world::Summary> summary;
    };
    /// The bank has paid for a purchase, which the `Advanced` of the same batch then owns.
    struct Paid {
        std::string purchase;
        std::string name; ///< Of the player who proposed it.
        std::int32_t amount = 0;
    };
    struct Advanced {
        sim::Progress campaign;
        world::Difficulty difficulty{};
    };
    struct Player {
        net::PublicKey identity{};
        std::optional<PlayerRecord> record; ///< If it is absent, the identity is forgotten.
    };
    using Change = std::variant<Banked, Docked, Paid, Advanced, Player>;

    static Save fresh(std::uint64_t seed);
    /// Checks a save of any released version. The error completes a sentence that starts with the file's
    /// name.
    static Result<Save> parse(std::string_view bytes);

    bool is_current() const { return version_ == version; }
    /// Converts the save to the current version. Version 1 knew only names, so each of its hauls goes to the
    /// admitted identity that has that name, if there is exactly one. Version 2 had no shares, so each
    /// identity gets what it has banked.
    Result<Save> migrated(std::span<const Admission> admitted) const;
    /// Returns a copy with the changes applied. The save must be at the current version.
    Result<Save> with(std::span<const Change> changes) const;

    const std::string& bytes() const { return bytes_; }
    const WorldProgress& progress() const { return progress_; }

private:
    Save() = default;

    std::string bytes_;
    std::int64_t version_ = 0;
    WorldProgress progress_;
};

} // namespace skerry::host
