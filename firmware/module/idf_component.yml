description: Falcon and provisional FN-DSA signatures
license: MIT
