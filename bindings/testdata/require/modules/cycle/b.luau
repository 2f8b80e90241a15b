return require(script.Parent.a)
