#include "Contender.h"

#include "Core/Buffer.h"

#include <juce_dsp/juce_dsp.h>

#include <list>

namespace longtail::bench {
namespace {

using Engine = juce::dsp::Convolution;

/// JUCE has no matrix, so each path is a convolution of its own.
class Juce final : public Contender {
public:
    Juce(const Response& response, const Workload& work, int headFrames)
        : paths_(response.paths()), part_(1, work.blockFrames) {
        static const auto loader = std::make_unique<juce::dsp::ConvolutionMessageQueue>();
        for (const Path& path : paths_) {
            juce::AudioBuffer<float> taps(1, static_cast<int>(path.taps->size()));
            taps.copyFrom(0, 0, path.taps->data(), taps.getNumSamples());
            Engine& engine = engines_.emplace_back(Engine::NonUniform{headFrames}, *loader);
            engine.loadImpulseResponse(std::move(taps), work.sampleRateHz, Engine::Stereo::no,
                                       Engine::Trim::no, Engine::Normalise::no);
            engine.prepare({work.sampleRateHz, static_cast<juce::uint32>(work.blockFrames), 1});
        }
    }

    void process(ConstChannels input, Channels output, Pace) override {
        const juce::ScopedNoDenormals flush;
        const Path* previous = nullptr;
        auto engine = engines_.begin();
        for (const Path& path : paths_) {
            const bool first = previous == nullptr || previous->output != path.output;
            const float* from = input[path.input].data();
            float* to = first ? output[path.output].data() : part_[0].data();
            juce::dsp::AudioBlock<float> result(&to, 1, input.frames());
            (engine++)->process(
                juce::dsp::ProcessContextNonReplacing<float>({&from, 1, input.frames()}, result));
            if (!first)
                juce::FloatVectorOperations::add(output[path.output].data(), to, input.frames());
            previous = &path;
        }
    }

private:
    std::vector<Path> paths_; // Output by output.
    std::list<Engine> engines_;
    Buffer part_;
};

} // namespace

std::unique_ptr<Contender> makeJuce(const Response& response, const Workload& work, int headFrames) {
    return std::make_unique<Juce>(response, work, headFrames);
}

} // namespace longtail::bench
