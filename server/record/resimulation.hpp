#pragma once

#include "server/record/steps.hpp"
#include "shared/capture/reader.hpp"

#include <map>

namespace skerry::record {

/// Simulates a server capture again, a tick at a time.
class Resimulation {
public:
    using Files = std::map<std::string, std::string>;

    /// Opens a capture at its first tick. `edits` are laid over the data files that it carries, each time
    /// that they are loaded. The error says why a capture cannot be simulated.
    static Result<Resimulation> open(const std::filesystem::path& file, Files edits = {});

    /// See `sim::employ`.
    void employ(const core::Crew& crew) { sim::employ(*world_, crew); }

    /// Gives whether there was another tick.
    Result<bool> step();

    const sim::World& world() const { return *world_; }
    Ticks tick() const { return tick_; }
    /// Gives the hash that the world had when this tick was recorded.
    std::uint64_t recorded_hash() const { return recorded_hash_; }
    bool matches() const { return sim::state_hash(*world_) == recorded_hash_; }
    capture::Reader& reader() { return reader_; }

private:
    Resimulation(const std::filesystem::path& file, capture::Reader reader, Files edits)
        : name_(file.string()), reader_(std::move(reader)), edits_(std::move(edits)) {}

    Result<Done> begin();
    Result<std::optional<SimulationRecord>> next_record();
    Result<ContentPtr> load(content::Origin origin);
    void find_spawned_enemies(sim::TickInput& input) const;
    Error error(std::string_view cause) const;

    std::string name_;
    capture::Reader reader_;
    Files edits_;
    ContentPtr unedited_; ///< These two are the latest to be loaded, and null if there are no edits.
    ContentPtr edited_;
    sim::WorldPtr world_;
    Ticks tick_;
    std::uint64_t recorded_hash_ = 0;
};

} // namespace skerry::record
