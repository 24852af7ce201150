#include "Files/Stripes.h"

#include "Core/Error.h"
#include "Core/Parallel.h"

namespace longtail {

void refuseChanged(const std::filesystem::path& input) {
    throw Error(toUtf8(input) + " changed while it was being read");
}

std::unique_ptr<AudioReader> openAgain(const AudioReader& reader, const std::filesystem::path& input) {
    std::unique_ptr<AudioReader> other = openAudio(File::open(input));
    if (!other->canSeek() || other->info().frames != reader.info().frames ||
        other->info().channels != reader.info().channels)
        refuseChanged(input);
    return other;
}

StripedReader::StripedReader(AudioReader& reader, std::filesystem::path input, std::size_t threads)
    : reader_(reader), input_(std::move(input)), threads_(reader.canSeek() ? threads : 1) {
    info_ = reader.info();
}

std::size_t StripedReader::read(Channels to) {
    if (threads_ == 1)
        return reader_.read(to);
    const std::size_t frames = std::min<std::uint64_t>(to.frames(), *info_.frames - position_);
    if (frames == 0)
        return 0;
    const std::size_t stripes = threadsToCopy(frames * to.channels(), threads_);
    while (others_.size() + 1 < stripes)
        others_.push_back(openAgain(reader_, input_));
    parallelFor(stripes, stripes, [&](std::size_t stripe) {
        AudioReader& reader = stripe + 1 == stripes ? reader_ : *others_[stripe];
        const std::size_t first = frames * stripe / stripes;
        const Channels part = to.slice(first, frames * (stripe + 1) / stripes - first);
        reader.seek(position_ + first);
        if (reader.read(part) < part.frames())
            refuseChanged(input_);
    });
    position_ += frames;
    return frames;
}

void StripedWriter::write(ConstChannels audio) {
    const std::size_t stripes = threadsToCopy(audio.frames() * audio.channels(), threads_);
    const std::size_t length = audio.frames() / stripes;
    std::vector<std::unique_ptr<AudioWriter>> others;
    while (others.size() + 1 < stripes)
        others.push_back(writer_.split(length));
    parallelFor(stripes, stripes, [&](std::size_t stripe) {
        if (stripe == others.size())
            return writer_.write(audio.slice(stripe * length, audio.frames() - stripe * length));
        others[stripe]->write(audio.slice(stripe * length, length));
        others[stripe]->finish();
    });
}

} // namespace longtail
