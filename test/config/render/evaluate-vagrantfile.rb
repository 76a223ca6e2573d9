# Runs the Vagrantfile named on the command line, and prints each setting that it makes as JSON: [path, arguments].
require "json"

SETTINGS = []

class Recorder < BasicObject
  def initialize(path)
    @path = path
  end

  def method_missing(name, *args)
    path = "#{@path}.#{name}"
    return yield(::Recorder.new("#{@path.sub(/\.?vm$/, "")}/#{args.first}")) if ::Kernel.block_given?

    ::SETTINGS << [path, args] unless args.empty?
    ::Recorder.new(path)
  end
end

module Vagrant
  def self.require_version(_wanted) end

  def self.configure(_version)
    yield Recorder.new("")
  end
end

load File.expand_path(ARGV.first)
puts JSON.generate(SETTINGS)
