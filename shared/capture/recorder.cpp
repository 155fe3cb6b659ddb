#include "shared/capture/recorder.hpp"

#include <mutex>
#include <tuple>
#include <utility>

namespace skerry::capture {

/// What the two threads share. Only the worker's touches the writer.
class Recorder::Desk {
public:
    explicit Desk(Writer writer) : writer_(std::move(writer)) {}

    void write(const Record& record) {
        if (record.kind == RecordKind::reconnect) {
            writer_.reconnect(record.time);
        } else {
            writer_.message(record.time, record.bytes);
        }
        fail(writer_.failure());
    }

    void flush() {
        writer_.flush();
        fail(writer_.failure());
    }

    void finish() {
        if (!writer_.has_picture() && writer_.bytes_written() == 0) {
            return;
        }
        const Result<Done> finished = writer_.finish();
        fail(finished ? std::nullopt : std::optional(finished.error()));
    }

    /// Only the first counts.
    void fail(const std::optional<Error>& error) {
        const std::lock_guard lock(mutex_);
        failure_ = failure_ ? failure_ : error;
    }

    std::optional<Error> failure() const {
        const std::lock_guard lock(mutex_);
        return failure_;
    }

private:
    Writer writer_;
    mutable std::mutex mutex_;
    std::optional<Error> failure_;
};

Recorder::Recorder(Writer writer)
    : desk_(std::make_shared<Desk>(std::move(writer))), worker_([desk = desk_] { desk->flush(); }) {}

Recorder::~Recorder() {
    std::ignore = finish();
}

void Recorder::message(Time time, ByteView bytes) {
    offer({time, RecordKind::message, {bytes.begin(), bytes.end()}});
}

void Recorder::reconnect(Time time) {
    offer({time, RecordKind::reconnect});
}

void Recorder::offer(Record record) {
    if (finished_ || failure()) {
        return;
    }
    const std::size_t bytes = sizeof record + record.bytes.size();
    if (!worker_.offer(bytes, [desk = desk_, held = std::move(record)] { desk->write(held); })) {
        desk_->fail(Error{std::string(Worker::too_slow)});
    }
}

Result<Done> Recorder::finish() {
    if (!std::exchange(finished_, true)) {
        worker_.post([desk = desk_] { desk->finish(); });
        if (!worker_.wait()) {
            desk_->fail(Error{std::string(Worker::too_slow)});
        }
    }
    const std::optional<Error> error = failure();
    return error ? Result<Done>(*error) : Done{};
}

std::optional<Error> Recorder::failure() const {
    return desk_->failure();
}

} // namespace skerry::capture
