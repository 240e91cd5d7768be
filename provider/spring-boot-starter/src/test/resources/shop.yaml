Product:
  - {id: 1, name: Tea, price: 3.50}
  - {id: 2, name: Cake, price: 12.00}

Customer:
  - id: 1
    name: Ada
    email: ada@example.org
    age: 36
    tier: GOLD
    address: {city: London, postcode: 01234}
    tags: [early, maths]
    created: 2020-01-02T03:04:05Z
    purchases:
      - {id: 1, product: 1, quantity: 2, day: 2024-03-01}
      - {id: 2, product: 2, quantity: 1, day: 2024-03-02}
  - {id: 2, name: Alan, email: alan@example.org, age: 41, tier: BASIC, address: {city: London}}
  - {id: 3, name: Grace, email: grace@example.org, age: 85, tier: GOLD, address: {city: Arlington}}
  - {id: 4, name: Edsger, email: edsger@example.org, age: 72, tier: BASIC}
  - {id: 50, name: Barbara, email: barbara@example.org, age: 41, tier: BASIC}

Purchase:
  - {id: 3, customer: 3, product: 1, quantity: 5, day: 2024-04-01}
