#pragma once

#include "server/host/database.hpp"
#include "shared/core/result.hpp"
#include "shared/core/vec.hpp"

#include <span>

namespace skerry::host {

/// What outlasts a restart: the world's seed and cycle, the nodes harvested in this docking, and every haul
/// that was banked. Enemies are always derived, and so are never in it.
class Save {
public:
    /// SQLite's user_version.
    static constexpr std::int64_t version = 1;

    struct Harvested {
        std::string land;
        Vec2 at;
    };
    struct Banked {
        std::string land;
        std::string player;
        std::int32_t amount = 0;
    };
    /// The next land has docked, with all its nodes.
    struct Docked {
        std::uint32_t cycle = 0;
    };
    using Change = std::variant<Harvested, Banked, Docked>;

    /// Makes the file, with that seed, if there is none. A damaged or newer one is left untouched.
    static Result<Save> open(const std::filesystem::path& file, std::uint64_t seed_if_new);

    /// All or nothing. When it succeeds, the changes are on the disk.
    Result<Done> write(std::span<const Change> changes);

    /// The bytes of the file, as they are between two writes.
    Result<std::string> copy();

    std::uint64_t seed() const { return seed_; }
    std::uint32_t cycle() const { return cycle_; }
    std::int64_t bank() const { return bank_; }
    Result<std::vector<Vec2>> harvested(const std::string& land);

private:
    explicit Save(const std::filesystem::path& file) : file_(file), database_(file) {}

    std::optional<std::string> fault();
    void apply(const Change& change);

    std::filesystem::path file_;
    Database database_;
    std::uint64_t seed_ = 0;
    std::uint32_t cycle_ = 0;
    std::int64_t bank_ = 0;
};

} // namespace skerry::host
