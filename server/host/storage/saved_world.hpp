#pragma once

#include "server/host/storage/backups.hpp"
#include "server/host/storage/save_file.hpp"

namespace skerry::host {

/// The world in a state directory, which the caller has locked: its save, the changes that are not yet in it,
/// and its backups. No world is ever replaced without being kept. Every call here may wait for the disk.
class SavedWorld {
public:
    using Admitted = std::span<const Admission>;

    /// Migrates an old save, and makes a new one with that seed if there is none. One that is damaged, busy
    /// or from a newer release is left untouched.
    static Result<SavedWorld, Failure> open(const std::filesystem::path& state_dir, std::uint64_t seed_if_new,
                                            Admitted admitted);
    /// Reads the save and changes nothing, unless the file has been emptied.
    static Result<Save, Failure> read(const std::filesystem::path& state_dir);
    /// For a directory in which no server runs, whatever state its save is in. Gives where the old one is
    /// kept.
    static Result<std::filesystem::path, Failure> restore_into(const std::filesystem::path& state_dir,
                                                               const Save& save);

    void add(std::span<const Save::Change> changes);
    /// Deals with whatever another program has done to the save. Gives whether there is another world now.
    Result<bool> follow_file(Admitted admitted);
    /// Writes the save if it lacks anything.
    Result<Done> write();
    /// As `write`, for a server that is about to exit: it does not wait for another program's lock.
    Result<Done> write_at_last();
    /// On a full disk, gives up the latest copy, which has been holding as much room as the save needs. It
    /// does nothing unless the save itself is sound.
    void free_some_room();
    Result<Done> keep_up_backups() { return backups_.keep_up(stored_); }
    /// Gives where the world that it replaces is kept.
    Result<std::filesystem::path> restore(const Save& save, Admitted admitted);

    /// As it is on the disk.
    const Save& stored() const { return stored_; }
    /// With the changes that are waiting.
    Result<Save> whole() const;
    /// Puts that among the backups.
    Result<std::filesystem::path> keep_whole(std::string_view occasion) const;

private:
    SavedWorld(SaveFile file, Backups backups, Save stored)
        : file_(std::move(file)), backups_(std::move(backups)), stored_(std::move(stored)) {}

    Result<Done> write(SaveFile::OtherWriters others);
    Result<bool> take_over(const Save& found, Admitted admitted);
    Result<Done> migrate(Admitted admitted);

    SaveFile file_;
    Backups backups_;
    Save stored_;
    std::vector<Save::Change> waiting_;
    bool file_is_behind_ = false; ///< It holds an older version than `stored_` does.
};

} // namespace skerry::host
