#include "server/host/admin/commands.hpp"

#include "server/host/host.hpp"
#include "server/host/storage/worlds.hpp"
#include "shared/platform/directories.hpp"
#include "shared/platform/output_file.hpp"
#include "shared/platform/private_file.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

// `backup` and `restore` each have a half in the client, which reads or writes the user's file, because a
// confined server may not see that file. If no server is running, the client does the server's half too.

namespace skerry::host::admin {
namespace {

constexpr std::string_view standard_stream = "-";
/// The client leaves a save in the state directory under a name with this ending, for the server to take.
constexpr std::string_view staged_suffix = ".incoming";

/// `kept` is where the replaced save is kept, or is empty if there was none.
Report restore_report(const WorldProgress& restored, const std::filesystem::path& kept) {
    return Report::of({{"restored", true},
                       {"seed", restored.seed},
                       {"cycle", restored.cycle},
                       {"bank", restored.bank},
                       Field::unless_empty("kept", kept.string()),
                       {"chapter", restored.campaign.chapter + 1},
                       {"purchases", restored.campaign.owned.size()}});
}

Result<std::filesystem::path, Failure> file_argument(const std::string& word) {
    const auto file = platform::user_path(word);
    if (!file || file->empty()) {
        return bad_input(file ? "the name of the file is empty" : file.error().message);
    }
    return *file;
}

Result<Save, Failure> read_named_save(const std::string& word) {
    const auto file = file_argument(word);
    return file ? read_save(*file) : file.error();
}

/// Finds the world that a command is for: the running one, or else the one that --world names. A running
/// server holds the whole state directory, so no other world can be reached meanwhile.
Result<WorldFolder, Failure> world_meant_by(const Client& client) {
    const WorldFolder named = find_world(client.state_dir, client.world);
    if (!client.server_listens()) {
        return named;
    }
    const Reply reply = client.call({{"status"}, true});
    if (!reply) {
        return reply.error();
    }
    const nlohmann::json status = nlohmann::json::parse(*reply, nullptr, false);
    const bool has_world = status.contains("world") && status.at("world").is_string();
    const WorldFolder running =
        find_world(client.state_dir, has_world ? status.at("world").get<std::string>() : "");
    if (has_world && !client.world.empty() && running.path != named.path) {
        return cannot_run(fmt::format(R"(the server is running the world "{}", and not "{}". Stop it first)",
                                      running.name, named.name));
    }
    return running;
}

/// Does the server's half of a command, for a directory in which no server answers.
template <typename T>
Result<T, Failure> without_server(const std::filesystem::path& state_dir, const WorldFolder& world,
                                  const std::function<Result<T, Failure>()>& job) {
    // Root must not follow a link out of a directory that another user has prepared.
    if (const auto owner = platform::other_owner_of(state_dir)) {
        for (const std::filesystem::path& path : {state_dir / "worlds", world.path, world.save_file(),
                                                  world.path / "backups", world.path / "backups/latest.db"}) {
            if (std::error_code ignored; path != state_dir && std::filesystem::is_symlink(path, ignored)) {
                return cannot_run(
                    fmt::format("{} is a link. Run this as user {}, who owns the state directory",
                                path.string(), *owner));
            }
        }
    }
    const auto locked = StateDir::open(state_dir);
    Result<T, Failure> outcome = locked ? job() : locked.error();
    give_to_owner_of(state_dir);
    return outcome;
}

Result<Save, Failure> save_to_back_up(const Client& client, const WorldFolder& world) {
    if (!client.server_listens() && FileStamp::of(world.save_file()).exists()) {
        return without_server<Save>(client.state_dir, world, [&] { return SavedWorld::read(world.path); });
    }
    if (!client.server_listens() && !client.world.empty()) {
        return bad_input(
            fmt::format("there is no world \"{}\"; `skerry-server worlds` lists them", world.name));
    }
    const Reply bytes = client.call({{"backup"}});
    if (!bytes) {
        return bytes.error();
    }
    auto save = Save::parse(*bytes);
    if (!save) {
        return cannot_run("the save that the server gave " + save.error().message);
    }
    return std::move(*save);
}

Reply back_up_to_standard_output(const Client& client, const WorldFolder& world) {
    if (platform::is_terminal(platform::standard_output)) {
        return bad_input(
            "standard output is a terminal, which would corrupt the backup. Redirect it or name a file; "
            "use `docker exec` without -t, `docker compose exec -T`, and `ssh` without -t");
    }
    const bool over_the_save =
        FileStamp::of(platform::standard_output).same_file_as(FileStamp::of(world.save_file()));
    // The save is fetched even then, because fetching it is what rewrites an emptied save.
    const auto save = save_to_back_up(client, world);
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

Reply backup_in_client(const Client& client, const Request& request) {
    const auto world = world_meant_by(client);
    if (!world) {
        return world.error();
    }
    const bool named = request.words.size() > 1;
    if (named && request.words[1] == standard_stream) {
        return back_up_to_standard_output(client, *world);
    }
    const auto file =
        named ? file_argument(request.words[1]) : unused_dated_name(world->path / "save", ".db");
    if (!file) {
        return file.error();
    }
    if (platform::same_file(*file, platform::standard_output_path)) {
        return back_up_to_standard_output(client, *world);
    }
    if (platform::is_reserved_in(client.state_dir, *file)) {
        return cannot_run(file->string() + " is a name that the server uses. Choose another");
    }
    if (platform::is_terminal(*file)) {
        return bad_input(file->string() + " is a terminal, which would corrupt the backup. Name a file");
    }
    const platform::OutputRules rules{.force = client.force,
                                      .inputs = {client.state_dir / "backups", world->path / "backups"}};
    if (const auto allowed = platform::check_output(*file, rules); !allowed) {
        return cannot_run(allowed.error().message);
    }
    const auto save = save_to_back_up(client, *world);
    if (!save) {
        return save.error();
    }
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(*file, ignored);
    const bool is_stream = std::filesystem::exists(status) && !std::filesystem::is_regular_file(status);
    const auto written =
        is_stream
            ? platform::write_output(*file, save->bytes(), rules)
            : platform::replace_privately(std::filesystem::weakly_canonical(*file, ignored), save->bytes());
    if (!written) {
        return cannot_run(written.error().message);
    }
    return Report::of({{"backup", file->string()}, {"bytes", save->bytes().size()}}).printed(request.json);
}

Reply restore_in_client(const Client& client, const Request& request) {
    const bool from_input = request.words[1] == standard_stream;
    if (from_input && platform::is_terminal(platform::standard_input)) {
        return bad_input(
            "standard input is a terminal, which would corrupt the backup. Redirect it from a file; use "
            "`docker exec -i` without -t, `docker compose exec -T`, and `ssh` without -t");
    }
    const auto save = from_input ? read_save(std::cin) : read_named_save(request.words[1]);
    if (!save) {
        return Failure{save.error().message + ". Nothing has been changed", save.error().exit_status};
    }
    const auto world = world_meant_by(client);
    if (!world) {
        return world.error();
    }
    if (!client.server_listens()) {
        const auto kept = without_server<std::filesystem::path>(
            client.state_dir, *world, [&] { return SavedWorld::restore_into(world->path, *save); });
        return kept ? Reply(restore_report(save->progress(), *kept).printed(request.json)) : kept.error();
    }
    const std::filesystem::path staged =
        client.state_dir / fmt::format("save.db.{}{}", platform::process_id(), staged_suffix);
    if (const auto written = platform::replace_privately(staged, save->bytes()); !written) {
        return cannot_run(written.error().message);
    }
    give_to_owner_of(client.state_dir);
    Reply reply = client.call({{"restore", staged.filename().string()}, request.json});
    std::error_code ignored;
    std::filesystem::remove(staged, ignored);
    return reply;
}

Outcome backup(Context& context, Arguments /*arguments*/) {
    return once_ready(context.host->storage().copy_save(), [](const Result<std::string>& bytes) {
        return bytes ? Answer(Report{*bytes, *bytes}) : cannot_run(bytes.error().message);
    });
}

Outcome restore(Context& context, Arguments arguments) {
    const std::filesystem::path staged = arguments.front();
    if (staged.has_parent_path() || staged.extension() != staged_suffix) {
        return bad_input("that is not a save which `skerry-server admin restore` has checked");
    }
    return once_ready(context.host->storage().restore(context.host->settings().state_dir / staged),
                      [&context](const Result<Storage::Restored>& restored) {
                          context.host->sync_with_storage();
                          return restored ? Answer(restore_report(restored->progress, restored->kept))
                                          : cannot_run(restored.error().message);
                      });
}

/// Saves first and stops only if that worked, because unsaved progress is not lost while the server runs.
Outcome stop(Context& context, Arguments /*arguments*/) {
    PendingAnswer answer =
        once_ready(context.host->flush(), [&context](const Result<Done>& saved) -> std::optional<Answer> {
            if (!saved && !context.stopped) {
                return cannot_run(
                    saved.error().message +
                    ". The server has not stopped, because progress would be lost. Mend that and stop it "
                    "again; or take a `backup` on another disk, and then end it with a signal");
            }
            context.stop_asked = true;
            if (!context.stopped) {
                return std::nullopt;
            }
            return *context.stopped
                       ? Answer(Report::of({{"stopped", true}}))
                       : cannot_run("the server has stopped, but the latest progress could not be saved: " +
                                    context.stopped->error().message);
        });
    answer.until_exit = true;
    return answer;
}

} // namespace

std::vector<Command> save_commands() {
    return {
        {"backup",
         "[FILE]",
         "Copy the save to a new file, or with - to standard output",
         {0, 1},
         backup,
         backup_in_client},
        {"restore",
         "FILE",
         "Make a backup the world, or with - standard input; keeps the old",
         {1, 1},
         restore,
         restore_in_client},
        {"stop", "", "Save, stop the server, and wait until it has gone", {0, 0}, stop},
    };
}

} // namespace skerry::host::admin
