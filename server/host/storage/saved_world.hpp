#pragma once

#include "server/host/storage/backups.hpp"
#include "server/host/storage/save_file.hpp"

namespace skerry::host {

/// A world in a locked state directory: its save, its pending changes and its backups. A world is always
/// backed up before it is replaced. Every call here may wait for the disk.
class SavedWorld {
public:
    using Admitted = std::span<const Admission>;

    /// Opens the save, migrating an old one or making a new one with that seed. A save that is damaged, busy
    /// or from a newer release is left untouched.
    static Result<SavedWorld, Failure> open(const std::filesystem::path& folder, std::uint64_t seed_if_new,
                                            Admitted admitted);
    /// Reads the save and changes nothing, unless the file has been emptied.
    static Result<Save, Failure> read(const std::filesystem::path& folder);
    /// Replaces the save, even a damaged one, while no server runs. Returns where the old one is kept.
    static Result<std::filesystem::path, Failure> restore_into(const std::filesystem::path& folder,
                                                               const Save& save);

    void add(std::span<const Save::Change> changes);
    /// Reacts to whatever another program has done to the save. Returns whether it now holds another world.
    Result<bool> follow_file(Admitted admitted);
    /// Writes the save if it is out of date.
    Result<Done> write(OtherWriters others = OtherWriters::respect);
    /// Removes the latest backup on a full disk, which frees as much room as the save needs. It does nothing
    /// unless the save itself is intact.
    void free_some_room();
    Result<Done> update_backups() { return backups_.update(stored_); }
    /// Makes this save the world, and returns where the replaced world is kept.
    Result<std::filesystem::path> restore(const Save& save, Admitted admitted);

    /// Returns the save as it is on the disk.
    const Save& stored() const { return stored_; }
    /// Returns the save with the pending changes applied.
    Result<Save> with_pending() const;
    /// Backs up the save together with the pending changes.
    Result<std::filesystem::path> back_up(std::string_view occasion) const;

private:
    SavedWorld(SaveFile file, Backups backups, Save stored)
        : file_(std::move(file)), backups_(std::move(backups)), stored_(std::move(stored)) {}

    Result<bool> adopt(const Save& found, Admitted admitted);
    Result<Done> migrate(Admitted admitted);

    SaveFile file_;
    Backups backups_;
    Save stored_;
    std::vector<Save::Change> waiting_;
    bool file_is_behind_ = false; ///< Whether the file holds an older version than `stored_` does.
};

} // namespace skerry::host
