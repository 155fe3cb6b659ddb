#include "server/host/admin/save_commands.hpp"

#include "server/host/storage/saved_world.hpp"
#include "server/host/storage/state_dir.hpp"
#include "shared/core/names.hpp"
#include "shared/core/output_file.hpp"
#include "shared/core/user_path.hpp"
#include "shared/net/private_file.hpp"

#include <algorithm>
#include <fcntl.h>
#include <iostream>
#include <sys/stat.h>

namespace skerry::host::admin {
namespace {

constexpr std::string_view standard_stream = "-";

std::string printed(const Report& report, const Request& request) {
    return request.json ? report.json : report.text;
}

Result<std::filesystem::path, Failure> file_argument(const std::string& word) {
    const auto file = core::user_path(word);
    if (!file || file->empty()) {
        return bad_input(file ? "the name of the file is empty" : file.error().message);
    }
    return *file;
}

Result<Save, Failure> read_named_save(const std::string& word) {
    const auto file = file_argument(word);
    return file ? read_save(*file) : file.error();
}

/// Does the server's half of a command, for a directory in which no server answers.
template <typename T>
Result<T, Failure> without_server(const std::filesystem::path& state_dir,
                                  const std::function<Result<T, Failure>()>& job) {
    struct stat owner{};
    // Root must not be led out of a directory that another user has prepared.
    if (geteuid() == 0 && stat(state_dir.c_str(), &owner) == 0 && owner.st_uid != 0) {
        for (const std::string_view name : core::names("save.db", "backups", "backups/latest.db")) {
            if (std::error_code ignored; std::filesystem::is_symlink(state_dir / name, ignored)) {
                return cannot_run(
                    fmt::format("{} is a link. Run this as user {}, who owns the state directory",
                                (state_dir / name).string(), owner.st_uid));
            }
        }
    }
    const auto locked = StateDir::open(state_dir);
    Result<T, Failure> outcome = locked ? job() : locked.error();
    give_to_owner_of(state_dir);
    return outcome;
}

Result<Save, Failure> save_to_back_up(const Caller& caller) {
    if (!caller.server_listens() && FileStamp::of(caller.state_dir / "save.db").exists()) {
        return without_server<Save>(caller.state_dir, [&] { return SavedWorld::read(caller.state_dir); });
    }
    const Reply bytes = caller.call({{"backup"}});
    if (!bytes) {
        return bytes.error();
    }
    auto save = Save::parse(*bytes);
    if (!save) {
        return cannot_run("the save that the server gave " + save.error().message);
    }
    return std::move(*save);
}

bool is_the_servers_own(const std::filesystem::path& file, const std::filesystem::path& state_dir) {
    return std::ranges::any_of(
        core::names("save.db", "save.db-wal", "save.db-shm", "save.db-journal", "secret", "admissions",
                    "server-key", "lock", "admin.sock", "backups/latest.db"),
        [&](std::string_view name) { return core::same_file(file, state_dir / name); });
}

bool is_a_terminal(const std::filesystem::path& file) {
    std::error_code ignored;
    return std::filesystem::is_character_file(file, ignored) &&
           isatty(Descriptor(open(file.c_str(), O_WRONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)).get()) != 0;
}

Reply back_up_to_standard_output(const Caller& caller) {
    if (isatty(STDOUT_FILENO) != 0) {
        return bad_input(
            "standard output is a terminal, which would corrupt the backup. Redirect it or name a file; "
            "use `docker exec` without -t, `docker compose exec -T`, and `ssh` without -t");
    }
    const bool over_the_save =
        FileStamp::of(STDOUT_FILENO).same_file_as(FileStamp::of(caller.state_dir / "save.db"));
    // Asked all the same, because it is this that writes an emptied save again.
    const auto save = save_to_back_up(caller);
    if (!save && over_the_save) {
        return bad_input(
            "standard output was the save itself, which the shell emptied before this command began, and "
            "no latest copy could be read. Go back to a backup with `skerry-server admin restore FILE`");
    }
    if (!save) {
        return save.error();
    }
    if (over_the_save) {
        return bad_input(
            "standard output was the save itself, which is written again, so the world is whole. "
            "Send the backup to another file");
    }
    return save->bytes();
}

} // namespace

Reply run_backup(const Caller& caller, const Request& request) {
    const bool named = request.words.size() > 1;
    if (named && request.words[1] == standard_stream) {
        return back_up_to_standard_output(caller);
    }
    const auto file =
        named ? file_argument(request.words[1]) : unused_dated_name(caller.state_dir / "save", ".db");
    if (!file) {
        return file.error();
    }
    if (core::same_file(*file, "/dev/stdout")) {
        return back_up_to_standard_output(caller);
    }
    if (is_the_servers_own(*file, caller.state_dir)) {
        return cannot_run(file->string() + " is a name that the server uses. Choose another");
    }
    if (is_a_terminal(*file)) {
        return bad_input(file->string() + " is a terminal, which would corrupt the backup. Name a file");
    }
    const core::OutputRules rules{.force = caller.force, .inputs = {caller.state_dir / "backups"}};
    if (const auto allowed = core::check_output(*file, rules); !allowed) {
        return cannot_run(allowed.error().message);
    }
    const auto save = save_to_back_up(caller);
    if (!save) {
        return save.error();
    }
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(*file, ignored);
    const bool is_stream = std::filesystem::exists(status) && !std::filesystem::is_regular_file(status);
    const auto written =
        is_stream ? core::write_output(*file, save->bytes(), rules)
                  : net::replace_privately(std::filesystem::weakly_canonical(*file, ignored), save->bytes());
    if (!written) {
        return cannot_run(written.error().message);
    }
    return printed(Report::of({{"backup", file->string()}, {"bytes", save->bytes().size()}}), request);
}

Reply run_restore(const Caller& caller, const Request& request) {
    const bool from_input = request.words[1] == standard_stream;
    if (from_input && isatty(STDIN_FILENO) != 0) {
        return bad_input(
            "standard input is a terminal, which would corrupt the backup. Redirect it from a file; use "
            "`docker exec -i` without -t, `docker compose exec -T`, and `ssh` without -t");
    }
    const auto save = from_input ? read_save(std::cin) : read_named_save(request.words[1]);
    if (!save) {
        return Failure{save.error().exit_status, save.error().message + ". Nothing has been changed"};
    }
    if (!caller.server_listens()) {
        const auto kept = without_server<std::filesystem::path>(
            caller.state_dir, [&] { return SavedWorld::restore_into(caller.state_dir, *save); });
        return kept ? Reply(printed(restore_report(save->progress(), *kept), request)) : kept.error();
    }
    const std::filesystem::path staged =
        caller.state_dir / fmt::format("save.db.{}{}", getpid(), staged_suffix);
    if (const auto written = net::replace_privately(staged, save->bytes()); !written) {
        return cannot_run(written.error().message);
    }
    give_to_owner_of(caller.state_dir);
    Reply reply = caller.call({{"restore", staged.filename().string()}, request.json});
    std::error_code ignored;
    std::filesystem::remove(staged, ignored);
    return reply;
}

Report restore_report(const WorldProgress& restored, const std::filesystem::path& kept) {
    return Report::of({{"restored", true},
                       {"seed", restored.seed},
                       {"cycle", restored.cycle},
                       {"bank", restored.bank},
                       kept.empty() ? Field("kept") : Field("kept", kept.string())});
}

} // namespace skerry::host::admin
